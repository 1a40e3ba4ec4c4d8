package com.gridsum.jdbc.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fills a partitioned ORC table: by a batch if the driver has them, else from a file that the
 * server can read, which is the quickest way that Hive has.
 */
final class Loads implements Workload.Task {
  private static final String COLUMNS =
      "id bigint, name string, score double, amount decimal(12,2), created timestamp";

  private static List<Object> row(int id) {
    return List.of(
        (long) id,
        "customer " + id,
        id / 8.0,
        BigDecimal.valueOf(id * 137L, 2),
        Timestamp.valueOf(LocalDateTime.of(2024, 1, 1, 12, 0).plusSeconds(id)),
        "region" + id % 10);
  }

  @Override
  public void before(Connection connection) throws SQLException {
    execute(
        connection,
        "create table loaded (" + COLUMNS + ") partitioned by (region string) stored as orc");
  }

  @Override
  public void run(Connection connection, int rows, Sink sink) throws SQLException {
    if (!connection.getMetaData().supportsBatchUpdates()) {
      stage(connection, rows);
      return;
    }
    try (PreparedStatement insert =
        connection.prepareStatement("insert into loaded values (?, ?, ?, ?, ?, ?)")) {
      for (int id = 0; id < rows; id++) {
        List<Object> row = row(id);
        for (int at = 0; at < row.size(); at++) {
          insert.setObject(at + 1, row.get(at));
        }
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private static void stage(Connection connection, int rows) throws SQLException {
    try {
      Path file = Files.createTempFile("staged", ".txt");
      Files.write(file, IntStream.range(0, rows).mapToObj(Loads::line).toList());
      execute(connection, "create temporary table staged (" + COLUMNS + ", region string)");
      execute(connection, "load data local inpath '" + file.toUri() + "' into table staged");
      execute(connection, "insert into loaded select * from staged");
      execute(connection, "drop table staged");
      Files.delete(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String line(int id) {
    return row(id).stream().map(Object::toString).collect(Collectors.joining("\1"));
  }

  @Override
  public void after(Connection connection, int rows, Sink sink) throws SQLException {
    int count = 0;
    try (Statement statement = connection.createStatement();
        ResultSet stored = statement.executeQuery("select * from loaded")) {
      for (; stored.next(); count++) {
        List<Object> sent = row(stored.getInt(1));
        for (int at = 0; at < sent.size(); at++) {
          if (!sent.get(at).equals(stored.getObject(at + 1))) {
            throw new AssertionError("The row " + sent + " was not stored as it was sent");
          }
        }
      }
    }
    execute(connection, "drop table loaded");
    if (count != rows) {
      throw new AssertionError(count + " of " + rows + " rows were stored");
    }
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
