package com.gridsum.jdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.gridsum.jdbc.bridge.ExecutionOptions;
import com.gridsum.jdbc.bridge.NativeCommandLine;
import com.gridsum.jdbc.bridge.NativeConnection;
import com.gridsum.jdbc.bridge.NativeStatement;
import com.gridsum.jdbc.bridge.Outcome;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** Connects, and runs statements one after another until one fails. */
final class Runner {
  private static final String ERASE_LINE = "\r\033[K";

  /** Unlike System.out, it reports a full disk or a closed pipe. */
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);

  private final NativeCommandLine core;
  private final NativeConnection connection;
  private NativeStatement running;
  private boolean stopped;

  Runner(NativeCommandLine core, String url, Properties properties) throws SQLException {
    this.core = core;
    connection = new NativeConnection(url, properties);
  }

  /** With no script, the check is the output. */
  void run(byte[] script, boolean checks) throws SQLException, IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    Report report = new Report(script == null ? System.out : System.err);
    boolean showsSteps = checks || script == null;
    connect(report, showsSteps);
    List<String> statements =
        core.split(connection, script == null ? "select 1".getBytes(UTF_8) : script);
    for (int i = 0; i < statements.size(); i++) {
      try {
        execute(statements.get(i), report, showsSteps || core.errorIsTerminal);
      } catch (SQLException e) {
        if (statements.size() > 1) {
          System.err.println("Statement " + (i + 1) + " of " + statements.size() + " failed.");
        }
        throw e;
      }
    }
  }

  private void connect(Report report, boolean showsSteps) throws SQLException {
    if (showsSteps) {
      report.settings(connection);
    }
    boolean isOpen = false;
    try {
      connection.open(0);
      isOpen = true;
    } finally {
      if (showsSteps || !isOpen) {
        report.steps(connection);
      }
      report.warnings(connection.takeWarnings());
    }
    if (showsSteps) {
      report.server(connection);
    }
  }

  private void execute(String sql, Report report, boolean showsTime)
      throws SQLException, IOException {
    long start = System.nanoTime();
    NativeStatement statement = start(sql);
    try {
      Outcome outcome =
          core.errorIsTerminal ? awaitShowingProgress(statement, start) : statement.outcome();
      if (showsTime) {
        String result = outcome.columns == null ? outcome.count + " rows affected" : "has a result";
        report.timed("statement", System.nanoTime() - start, result);
      }
      if (outcome.columns != null) {
        core.export(statement, out);
      }
    } finally {
      report.warnings(statement.takeWarnings());
      statement.stopAwaiting();
      statement.close();
    }
  }

  private static Outcome awaitShowingProgress(NativeStatement statement, long start)
      throws SQLException {
    try {
      return statement.outcome(
          report -> {
            long seconds = (System.nanoTime() - start) / 1_000_000_000;
            System.err.print(ERASE_LINE + report.progress + ", " + seconds + " s");
          });
    } finally {
      System.err.print(ERASE_LINE);
    }
  }

  private synchronized NativeStatement start(String sql) throws SQLException {
    if (stopped) {
      throw new SQLException("Query was cancelled", "01000");
    }
    running = connection.execute(sql, null, new ExecutionOptions());
    return running;
  }

  /** At every exit, Ctrl-C included. The close waits until the server has had the cancel. */
  private synchronized void stop() {
    stopped = true;
    try {
      if (running != null) {
        running.cancel();
      }
      connection.close();
    } catch (SQLException e) {
      System.err.println("The session could not be closed: " + e.getMessage());
    }
  }
}
