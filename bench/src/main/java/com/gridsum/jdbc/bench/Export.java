package com.gridsum.jdbc.bench;

import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Times the command line, from the start of its process to the end, beside {@link CsvProgram}. */
final class Export {
  static final String NAME = "command-csv";
  static final int ROWS = 1_000_000;

  private static final int RUNS = 3;

  private Export() {}

  static Comparison run(String url, int rows) throws IOException, InterruptedException {
    String sql = Shape.MIXED.query(rows);
    String tuning = "fetchSize=10000;fetchThreads=1";
    ChildJvm program = Driver.APACHE.jvm(CsvProgram.class);
    ChildJvm command = Driver.OURS.jvm(ChildJvm.named("com.gridsum.jdbc.cli.Main"));
    List<Long> apache = new ArrayList<>();
    List<Long> tuned = new ArrayList<>();
    List<Long> ours = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      apache.add(nanos(program.run(url, sql), rows));
      tuned.add(nanos(program.run(url + ";" + tuning, sql), rows));
      ours.add(nanos(command.run("--format", "csv", url, sql), rows));
    }
    return new Comparison(
        NAME,
        "The command line, mixed rows to a CSV file, whole process: %,d rows".formatted(rows),
        null,
        new Timing(apache),
        new Timing(tuned),
        tuning,
        new Timing(ours),
        Goal.DRIVER_PACED);
  }

  private static long nanos(ChildJvm.Exit exit, int rows) {
    long lines = exit.output().lines().count();
    if (lines != rows + 1) {
      throw new IllegalStateException(lines + " lines were written for " + rows + " rows");
    }
    return exit.elapsed().toNanos();
  }
}
