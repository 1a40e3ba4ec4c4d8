package com.gridsum.jdbc.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Compares work that needs a new JVM for each pass, and so leaves no time to try each tuning. */
final class FreshJvms {
  interface Pass {
    long nanos(Driver driver, String url) throws IOException, InterruptedException;
  }

  private static final int RUNS = 3;
  private static final String TUNING = "fetchSize=10000;fetchThreads=1";

  private FreshJvms() {}

  static Comparison compare(String name, String work, Goal goal, String url, Pass pass)
      throws IOException, InterruptedException {
    List<Long> apache = new ArrayList<>();
    List<Long> tuned = new ArrayList<>();
    List<Long> ours = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      apache.add(pass.nanos(Driver.APACHE, url));
      tuned.add(pass.nanos(Driver.APACHE, url + ";" + TUNING));
      ours.add(pass.nanos(Driver.OURS, url));
    }
    return new Comparison(
        name, work, null, new Timing(apache), new Timing(tuned), TUNING, new Timing(ours), goal);
  }
}
