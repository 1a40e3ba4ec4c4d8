package com.gridsum.jdbc.cli;

import com.gridsum.jdbc.bridge.ConnectReport;
import com.gridsum.jdbc.bridge.NativeCatalog;
import com.gridsum.jdbc.bridge.NativeConnection;
import com.gridsum.jdbc.bridge.ServerInfo;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** The lines of the connection check. */
final class Report {
  private final PrintStream out;

  Report(PrintStream out) {
    this.out = out;
  }

  void settings(NativeConnection connection) throws SQLException {
    line("URL", "", connection.shownUrl());
    connection.report().settings.forEach((key, value) -> line("setting", "", key + "=" + value));
  }

  void steps(NativeConnection connection) throws SQLException {
    for (ConnectReport.Step step : connection.report().steps) {
      timed(step.name, step.nanos, step.detail + (step.failed ? ": failed" : ""));
    }
  }

  void server(NativeConnection connection) throws SQLException {
    long start = System.nanoTime();
    String server =
        NativeCatalog.fact(connection, ServerInfo.PRODUCT_NAME)
            + " "
            + NativeCatalog.fact(connection, ServerInfo.PRODUCT_VERSION);
    timed("server", System.nanoTime() - start, server);
  }

  void warnings(List<String> warnings) {
    warnings.forEach(warning -> line("warning", "", warning));
  }

  void timed(String step, long nanos, String detail) {
    line(step, String.format(Locale.ROOT, "%.1f ms", nanos / 1e6), detail);
  }

  private void line(String step, String time, String detail) {
    out.printf("%-9s %10s  %s%n", step, time, detail);
  }
}
