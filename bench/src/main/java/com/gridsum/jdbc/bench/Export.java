package com.gridsum.jdbc.bench;

import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.Shape;
import java.io.IOException;

/** Times the command line, from the start of its process to the end, beside {@link CsvProgram}. */
final class Export {
  static final String NAME = "command-csv";
  static final int ROWS = 1_000_000;

  private Export() {}

  static Comparison run(String url, int rows) throws IOException, InterruptedException {
    String sql = Shape.MIXED.query(rows);
    ChildJvm program = Driver.APACHE.jvm(CsvProgram.class);
    ChildJvm command = Driver.OURS.jvm(ChildJvm.named("com.gridsum.jdbc.cli.Main"));
    return FreshJvms.compare(
        NAME,
        "The command line, mixed rows to a CSV file, whole process: %,d rows".formatted(rows),
        Goal.DRIVER_PACED,
        url,
        (driver, tuned) ->
            nanos(
                driver == Driver.OURS
                    ? command.run("--format", "csv", tuned, sql)
                    : program.run(tuned, sql),
                rows));
  }

  private static long nanos(ChildJvm.Exit exit, int rows) {
    long lines = exit.output().lines().count();
    if (lines != rows + 1) {
      throw new IllegalStateException(lines + " lines were written for " + rows + " rows");
    }
    return exit.elapsed().toNanos();
  }
}
