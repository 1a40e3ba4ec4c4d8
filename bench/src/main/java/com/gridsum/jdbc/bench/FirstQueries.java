package com.gridsum.jdbc.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The client's CPU for a JVM's first queries, in which the JIT compiler takes its share. */
final class FirstQueries {
  static final String NAME = "hive-first";

  private static final int QUERIES = 3;
  private static final int RUNS = 3;

  private FirstQueries() {}

  static Comparison run(int rows, Target hive) throws IOException {
    List<Long> apache = new ArrayList<>();
    List<Long> tuned = new ArrayList<>();
    List<Long> ours = new ArrayList<>();
    String tuning = "fetchSize=10000;fetchThreads=1";
    String url = hive.url(hive.port());
    for (int run = 0; run < RUNS; run++) {
      apache.add(cpuNanos(Driver.APACHE, hive, url, rows));
      tuned.add(cpuNanos(Driver.APACHE, hive, url + ";" + tuning, rows));
      ours.add(cpuNanos(Driver.OURS, hive, url, rows));
    }
    String work = "Client CPU in a JVM's first %d queries: %,d rows each".formatted(QUERIES, rows);
    return new Comparison(
        NAME,
        work,
        null,
        new Timing(apache),
        new Timing(tuned),
        tuning,
        new Timing(ours),
        Goal.CLIENT_CPU);
  }

  private static long cpuNanos(Driver driver, Target hive, String url, int rows)
      throws IOException {
    try (WorkerProcess worker = new WorkerProcess(driver, Workloads.named("hive-near"), hive)) {
      long nanos = 0;
      for (int query = 0; query < QUERIES; query++) {
        nanos += worker.time(url, rows).cpuNanos();
      }
      return nanos;
    }
  }
}
