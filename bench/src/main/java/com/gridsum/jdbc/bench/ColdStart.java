package com.gridsum.jdbc.bench;

import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Times {@link FirstRow} from the start of its process to the end. */
final class ColdStart {
  static final String NAME = "start";

  private static final Goal GOAL = new Goal(2.5, 2.5);
  private static final int RUNS = 9;

  private ColdStart() {}

  static Comparison run(String replayUrl) throws IOException, InterruptedException {
    // Brings the jars into the page cache.
    time(Driver.APACHE, replayUrl);
    time(Driver.OURS, replayUrl);
    List<Long> apache = new ArrayList<>();
    List<Long> ours = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      apache.add(time(Driver.APACHE, replayUrl));
      ours.add(time(Driver.OURS, replayUrl));
    }
    return new Comparison(
        NAME,
        "JVM start to first row, whole process",
        "JVM start to first row",
        new Timing(apache),
        new Timing(apache),
        "",
        new Timing(ours),
        GOAL);
  }

  private static long time(Driver driver, String url) throws IOException, InterruptedException {
    ChildJvm.Exit exit = driver.jvm(FirstRow.class).run(url, Shape.ONE_ROW.query(1));
    List<Object> row = Shape.ONE_ROW.row(0);
    if (exit.output().lines().noneMatch((row.get(0) + "" + row.get(1))::equals)) {
      throw new IllegalStateException(driver + " read " + exit.output() + " for " + row);
    }
    return exit.elapsed().toNanos();
  }
}
