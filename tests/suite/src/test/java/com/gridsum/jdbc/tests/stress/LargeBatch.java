package com.gridsum.jdbc.tests.stress;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;

/** With the whole heap resident from the start, all that the process keeps is outside it. */
public final class LargeBatch {
  /** Of some 400 MB. The allocator may keep up to 64 for each thread that took part. */
  private static final long MAX_KEPT_KB = 200 << 10;

  private LargeBatch() {}

  public static void main(String[] args) throws Exception {
    int rows = Integer.parseInt(args[1]);
    try (Connection connection = DriverManager.getConnection(args[0])) {
      insert(connection, 1000);
      Usage before = Usage.now();
      insert(connection, rows);
      long kept = Usage.now().residentKb() - before.residentKb();
      if (kept > MAX_KEPT_KB) {
        throw new AssertionError(kept + " kB were kept");
      }
      System.out.println("After a batch of " + rows + " rows, " + kept + " kB were kept");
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
          insert.setTimestamp(at + 5, new Timestamp(id * 1000L));
        }
        insert.addBatch();
      }
      if (insert.executeBatch().length != rows) {
        throw new AssertionError("Not every row has a count");
      }
    }
  }
}
