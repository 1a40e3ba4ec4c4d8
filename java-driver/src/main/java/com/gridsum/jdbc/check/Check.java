package com.gridsum.jdbc.check;

import com.gridsum.jdbc.bridge.ConnectReport;
import com.gridsum.jdbc.bridge.ExecutionOptions;
import com.gridsum.jdbc.bridge.NativeCatalog;
import com.gridsum.jdbc.bridge.NativeConnection;
import com.gridsum.jdbc.bridge.NativeStatement;
import com.gridsum.jdbc.bridge.Outcome;
import com.gridsum.jdbc.bridge.ServerInfo;
import com.gridsum.jdbc.result.SliceResultSet;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;

/** Connects and runs one statement, showing each step. */
final class Check {
  private Check() {}

  static boolean run(String url, Properties properties, String sql) {
    try {
      NativeConnection connection = new NativeConnection(url, properties);
      try {
        connect(connection);
        query(connection, sql);
      } finally {
        connection.close();
      }
      return true;
    } catch (SQLException e) {
      System.err.println("Failed with SQLState " + e.getSQLState() + ": " + e.getMessage());
      return false;
    }
  }

  private static void connect(NativeConnection connection) throws SQLException {
    line("URL", "", connection.shownUrl());
    connection.report().settings.forEach((key, value) -> line("setting", "", key + "=" + value));
    try {
      connection.open(0);
    } finally {
      for (ConnectReport.Step step : connection.report().steps) {
        line(step.name, millis(step.nanos), step.detail + (step.failed ? ": failed" : ""));
      }
      warn(connection.takeWarnings());
    }
    long start = System.nanoTime();
    String server =
        NativeCatalog.fact(connection, ServerInfo.PRODUCT_NAME)
            + " "
            + NativeCatalog.fact(connection, ServerInfo.PRODUCT_VERSION);
    line("server", millis(System.nanoTime() - start), server);
  }

  private static void query(NativeConnection connection, String sql) throws SQLException {
    long start = System.nanoTime();
    NativeStatement execution = connection.execute(sql, null, new ExecutionOptions());
    try {
      Outcome outcome = execution.outcome();
      line(
          "statement",
          millis(System.nanoTime() - start),
          outcome.columns == null ? outcome.count + " rows affected" : "has a result");
      if (outcome.columns != null) {
        System.out.println(
            TextTable.of(
                new SliceResultSet(
                    null,
                    execution,
                    outcome.columns,
                    outcome.rowWidth,
                    ResultSet.TYPE_FORWARD_ONLY,
                    0,
                    0)));
      }
    } finally {
      warn(execution.takeWarnings());
      execution.stopAwaiting();
      execution.close();
    }
  }

  private static void warn(List<String> warnings) {
    warnings.forEach(warning -> line("warning", "", warning));
  }

  private static String millis(long nanos) {
    return String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
  }

  private static void line(String step, String time, String detail) {
    System.out.printf("%-9s %10s  %s%n", step, time, detail);
  }
}
