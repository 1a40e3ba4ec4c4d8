package com.gridsum.jdbc.bench;

import java.io.IOException;

/** The client's CPU for a JVM's first queries, in which the JIT compiler takes its share. */
final class FirstQueries {
  static final String NAME = "hive-first";

  private static final int QUERIES = 3;

  private FirstQueries() {}

  static Comparison run(int rows, Target hive) throws IOException, InterruptedException {
    return FreshJvms.compare(
        NAME,
        "Client CPU in a JVM's first %d queries: %,d rows each".formatted(QUERIES, rows),
        Goal.CLIENT_CPU,
        hive.url(hive.port()),
        (driver, url) -> cpuNanos(driver, hive, url, rows));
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
