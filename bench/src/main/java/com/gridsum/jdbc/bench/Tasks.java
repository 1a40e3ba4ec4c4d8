package com.gridsum.jdbc.bench;

import com.gridsum.jdbc.bench.Readers.RowReader;
import com.gridsum.jdbc.bench.Workload.Task;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The JDBC calls that workloads make, written as an application would write them. */
final class Tasks {
  private Tasks() {}

  static String select(String table, int limit) {
    return "select * from " + table + " limit " + limit;
  }

  static Task scan(String table, RowReader reader) {
    return (connection, rows, sink) -> query(connection, table, rows, reader, sink);
  }

  static Task scanInFetchesOf(int fetchSize) {
    return (connection, rows, sink) -> {
      try (Statement statement = connection.createStatement()) {
        statement.setFetchSize(fetchSize);
        read(statement.executeQuery(select("mixed", rows)), rows, Readers::typedMixed, sink);
      }
    };
  }

  /** The size is the number of times that {@code task} does {@code each}. */
  static Task repeated(Task task, int each) {
    return (connection, times, sink) -> {
      for (int i = 0; i < times; i++) {
        task.run(connection, each, sink);
      }
    };
  }

  static Task oneRowQueries() {
    return repeated(scan("one_row", Readers::idAndText), 1);
  }

  static Task limitedTo(int maxRows) {
    return (connection, rows, sink) -> {
      try (Statement statement = connection.createStatement()) {
        statement.setMaxRows(maxRows);
        read(statement.executeQuery(select("mixed", rows)), maxRows, Readers::typedMixed, sink);
      }
    };
  }

  static void firstOf(Connection connection, int rows, Sink sink) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(select("mixed", rows))) {
      result.next();
      Readers.typedMixed(result, sink);
    }
  }

  static void preparedOneRow(Connection connection, int limit, Sink sink) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement("select * from one_row limit ?")) {
      query.setInt(1, limit);
      read(query.executeQuery(), limit, Readers::idAndText, sink);
    }
  }

  static void preparedInList(Connection connection, int values, Sink sink) throws SQLException {
    String marks = "?" + ", ?".repeat(values - 1);
    try (PreparedStatement query =
        connection.prepareStatement(
            "select * from one_row where name in (" + marks + ") limit 1")) {
      for (int i = 1; i <= values; i++) {
        query.setString(i, "customer " + i);
      }
      read(query.executeQuery(), 1, Readers::idAndText, sink);
    }
  }

  /** What a tool asks on opening a table. Only cells on which the drivers agree are read. */
  static void metadataCalls(Connection connection, int rounds, Sink sink) throws SQLException {
    DatabaseMetaData about = connection.getMetaData();
    for (int i = 0; i < rounds; i++) {
      read(about.getSchemas(null, "default"), 1, text("TABLE_SCHEM"), sink);
      read(about.getTables(null, "default", "mixed", null), 1, text("TABLE_NAME"), sink);
      read(
          about.getColumns(null, "default", "mixed", null),
          Readers.MIXED_LABELS.size(),
          text("COLUMN_NAME"),
          sink);
      read(about.getPrimaryKeys(null, "default", "mixed"), 0, text("COLUMN_NAME"), sink);
    }
  }

  private static RowReader text(String label) {
    return Readers.stringsByLabel(List.of(label));
  }

  static void connect(Connection first, int times, Sink sink) throws SQLException {
    for (int i = 0; i < times; i++) {
      try (Connection connection = Worker.connectAgain()) {
        sink.putBoolean(connection.isClosed());
      }
    }
  }

  static void query(Connection connection, String table, int limit, RowReader reader, Sink sink)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      read(statement.executeQuery(select(table, limit)), limit, reader, sink);
    }
  }

  private static void read(ResultSet rows, int expected, RowReader reader, Sink sink)
      throws SQLException {
    int count = 0;
    try (rows) {
      while (rows.next()) {
        reader.read(rows, sink);
        count++;
      }
    }
    if (count != expected) {
      throw new AssertionError("Read " + count + " of " + expected + " rows");
    }
  }
}
