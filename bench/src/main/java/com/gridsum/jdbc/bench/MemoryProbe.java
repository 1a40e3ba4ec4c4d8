package com.gridsum.jdbc.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Takes "URL TABLE ROWS PAUSES", streams the rows, and prints "GROWTH_KB OUTCOME". With the whole
 * heap resident from the start, all growth of the process is outside it. Needs Linux.
 */
public final class MemoryProbe {
  static final Path STATUS = Path.of("/proc/self/status");
  static final String COMPLETE = "complete";

  /** Long enough on loopback for a driver to read ahead as far as it is willing to. */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private MemoryProbe() {}

  public static void main(String[] args) throws Exception {
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    Connection connection = DriverManager.getConnection(args[0], "bench", "bench");
    Tasks.query(connection, "one_row", 1, Readers::idAndText, new Sink.Cheap());
    long before = kilobytes("VmRSS");
    String outcome =
        stream(connection, args[1], Integer.parseInt(args[2]), Integer.parseInt(args[3]));
    System.out.println((kilobytes("VmHWM") - before) + " " + outcome);
    // After a failure, a driver may be in no state to close.
    Runtime.getRuntime().halt(0);
  }

  private static String stream(Connection connection, String table, int rows, int pauses) {
    Readers.RowReader values = table.equals("mixed") ? Readers::typedMixed : Readers::idAndText;
    int rowsPerPause = pauses == 0 ? Integer.MAX_VALUE : Math.max(1, rows / pauses);
    Readers.RowReader reader =
        (row, sink) -> {
          // A sink of its own, so that the reader holds on to one row at most.
          values.read(row, new Sink.Cheap());
          if (row.getRow() % rowsPerPause == 0) {
            LockSupport.parkNanos(PAUSE_NANOS);
          }
        };
    try {
      Tasks.query(connection, table, rows, reader, new Sink.Cheap());
      return COMPLETE;
    } catch (SQLException | OutOfMemoryError e) {
      return (e.getClass().getSimpleName() + ": " + e.getMessage())
          .lines()
          .findFirst()
          .orElseThrow();
    }
  }

  private static long kilobytes(String field) throws IOException {
    return Files.readAllLines(STATUS).stream()
        .filter(line -> line.startsWith(field))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
