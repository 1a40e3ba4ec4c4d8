package com.gridsum.jdbc.tests.security;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.hive.jdbc.HiveConnection;
import org.apache.hive.jdbc.HiveDataSource;
import org.apache.hive.jdbc.HiveDriver;
import org.apache.hive.jdbc.HiveStatement;
import org.junit.jupiter.api.function.Executable;

/** Uses the driver, and keeps every text that an application could print or log. */
final class SecretWatcher extends Handler {
  static final String CONNECTED = "a connection was opened";
  static final String FAILING = "select failure";

  /** Each text, with the URL that first gave it. */
  private final Map<String, String> texts = new ConcurrentHashMap<>();

  private final Logger logger = new HiveDriver().getParentLogger();
  private final Level usualLevel = logger.getLevel();
  private volatile String lastUrl = "";

  SecretWatcher() {
    logger.setLevel(Level.ALL);
    logger.setUseParentHandlers(false);
    logger.addHandler(this);
  }

  /** Connects through DriverManager and through a DataSource, and runs statements. */
  void use(String url, Properties properties, String... moreSql) {
    lastUrl = url + " " + properties;
    watch(
        () -> {
          for (DriverPropertyInfo info : new HiveDriver().getPropertyInfo(url, properties)) {
            note(info.name + "=" + info.value);
          }
        });
    watch(() -> inspect(DriverManager.getConnection(url, properties), moreSql));
    HiveDataSource source = new HiveDataSource();
    source.setUrl(url);
    source.setProperties(properties);
    note(source);
    watch(() -> inspect(source.getConnection(), moreSql));
  }

  private void inspect(Connection connection, String... moreSql) throws SQLException {
    try (connection) {
      note(CONNECTED);
      note(connection);
      note(connection.getMetaData());
      note(connection.getMetaData().getURL());
      note(connection.unwrap(HiveConnection.class).getConnectedUrl());
      note(connection.getClientInfo());
      watch(() -> note(connection.getMetaData().getUserName()));
      watch(() -> run(connection, "select 1"));
      watch(() -> run(connection, FAILING));
      for (String sql : moreSql) {
        watch(() -> run(connection, sql));
      }
      noteAll(connection.getWarnings());
    }
    watch(connection::createStatement);
  }

  private void run(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      note(statement);
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        note(rows);
        while (rows.next()) {
          for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            note(rows.getString(column));
          }
        }
      }
      noteAll(statement.getWarnings());
      watch(() -> note(statement.unwrap(HiveStatement.class).getQueryId()));
      note(statement.unwrap(HiveStatement.class).getYarnATSGuid());
    }
  }

  /** Notes what the step throws. */
  void watch(Executable step) {
    try {
      step.execute();
    } catch (Throwable thrown) {
      noteAll(thrown);
    }
  }

  /** A printed trace has the causes and the suppressed, but not JDBC's own chain. */
  private void noteAll(Throwable thrown) {
    if (thrown != null) {
      StringWriter trace = new StringWriter();
      thrown.printStackTrace(new PrintWriter(trace));
      trace.toString().lines().forEach(this::note);
      noteAll(thrown instanceof SQLException chained ? chained.getNextException() : null);
    }
  }

  private void note(Object shown) {
    texts.putIfAbsent(String.valueOf(shown), lastUrl);
  }

  boolean saw(String part) {
    return !textsWithAnyOf(List.of(part)).isEmpty();
  }

  List<String> textsWithAnyOf(List<String> parts) {
    return texts.keySet().stream()
        .filter(text -> parts.stream().anyMatch(text::contains))
        .map(text -> "\n" + texts.get(text) + " showed " + text)
        .sorted()
        .toList();
  }

  @Override
  public void publish(LogRecord record) {
    note("log: " + record.getMessage());
    noteAll(record.getThrown());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
    logger.setUseParentHandlers(true);
    logger.setLevel(usualLevel);
  }
}
