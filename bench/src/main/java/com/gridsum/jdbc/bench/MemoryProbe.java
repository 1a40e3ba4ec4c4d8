package com.gridsum.jdbc.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Takes "URL TABLE ROWS PAUSES", streams the rows, and prints "GROWTH_KB OUTCOME". With the whole
 * heap resident from the start, all growth of the process is outside it. Needs Linux.
 */
public final class MemoryProbe {
  static final Path STATUS = Path.of("/proc/self/status");
  static final String COMPLETE = "complete";
  static final String OPEN = "open";
  static final String BATCH = "batch";
  static final String ARROW = "arrow";

  /** Long enough on loopback for a driver to read ahead as far as it is willing to. */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private MemoryProbe() {}

  public static void main(String[] args) throws Exception {
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    Connection connection = DriverManager.getConnection(args[0], "bench", "bench");
    Tasks.query(connection, "one_row", 1, Readers::idAndText, new Sink.Cheap());
    long before = kilobytes("VmRSS");
    String outcome =
        outcome(connection, args[1], Integer.parseInt(args[2]), Integer.parseInt(args[3]));
    System.out.println((kilobytes("VmHWM") - before) + " " + outcome);
    // After a failure, a driver may be in no state to close.
    Runtime.getRuntime().halt(0);
  }

  private static String outcome(Connection connection, String work, int size, int pauses) {
    try {
      switch (work) {
        case OPEN -> holdOpen(connection, size);
        case BATCH -> insert(connection, size);
        case ARROW -> ArrowScan.run(connection, size, new Sink.Cheap());
        default -> stream(connection, work, size, pauses);
      }
      return COMPLETE;
    } catch (SQLException | OutOfMemoryError e) {
      return (e.getClass().getSimpleName() + ": " + e.getMessage())
          .lines()
          .findFirst()
          .orElseThrow();
    }
  }

  private static void holdOpen(Connection connection, int results) throws SQLException {
    List<ResultSet> open = new ArrayList<>();
    while (open.size() < results) {
      ResultSet rows = connection.createStatement().executeQuery(Tasks.select("mixed", 1_000_000));
      for (int row = 0; row < 1_000 && rows.next(); row++) {
        Readers.typedMixed(rows, new Sink.Cheap());
      }
      open.add(rows);
    }
    LockSupport.parkNanos(PAUSE_NANOS);
    for (ResultSet rows : open) {
      rows.next();
    }
  }

  private static void insert(Connection connection, int rows) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("insert into t values (?" + ", ?".repeat(9) + ")")) {
      for (int id = 0; id < rows; id++) {
        for (int at = 0; at < 10; at += 5) {
          insert.setInt(at + 1, id);
          insert.setString(at + 2, "customer " + id);
          insert.setDouble(at + 3, id / 8.0);
          insert.setBigDecimal(at + 4, BigDecimal.valueOf(id * 137L, 2));
          insert.setObject(at + 5, Timestamp.from(Instant.ofEpochSecond(1_700_000_000L + id)));
        }
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private static void stream(Connection connection, String table, int rows, int pauses)
      throws SQLException {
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
    Tasks.query(connection, table, rows, reader, new Sink.Cheap());
  }

  private static long kilobytes(String field) throws IOException {
    return Files.readAllLines(STATUS).stream()
        .filter(line -> line.startsWith(field))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
