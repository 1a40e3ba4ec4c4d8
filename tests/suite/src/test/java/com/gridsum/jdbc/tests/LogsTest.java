package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.apache.hive.jdbc.ClosedOrCancelledStatementException;
import org.apache.hive.jdbc.HiveStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The server's log of a query, and the driver's own, on a real Hive. */
class LogsTest {

  private static final String SLOW = "select reflect('java.lang.Thread', 'sleep', 1500L)";

  private Connection connection;
  private HiveStatement statement;

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection(HiveServer.shared().url());
    statement = (HiveStatement) connection.createStatement();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void aSecondThreadReadsTheLogWhileTheQueryRuns() throws Exception {
    assertTrue(statement.hasMoreLogs());
    assertEquals(List.of(), statement.getQueryLog());
    assertNull(statement.getQueryId());
    FutureTask<Boolean> query = new FutureTask<>(() -> statement.execute(SLOW));
    new Thread(query).start();
    List<String> lines = new ArrayList<>();
    while (lines.isEmpty() && statement.hasMoreLogs()) {
      lines.addAll(statement.getQueryLog());
      Thread.sleep(20);
    }
    assertFalse(query.isDone());
    assertTrue(lines.toString().contains(statement.getQueryId()), lines.toString());

    assertTrue(query.get());
    assertFalse(statement.hasMoreLogs());
    assertTrue(statement.getResultSet().next());
    assertFalse(statement.getResultSet().next());
    lines.addAll(statement.getQueryLog());
    assertTrue(lines.toString().contains("Completed executing"), lines.toString());
    assertEquals(List.of(), statement.getQueryLog());
    assertEquals(lines, statement.getQueryLog(false, 1000));
  }

  @Test
  void anInterruptedReaderLosesNoLine() throws SQLException {
    statement.execute("select 1");
    Thread.currentThread().interrupt();
    List<String> lines = new ArrayList<>(statement.getQueryLog());
    assertTrue(Thread.interrupted());
    lines.addAll(statement.getQueryLog());
    assertEquals(statement.getQueryLog(false, 1000), lines);
    assertTrue(statement.getResultSet().next());
  }

  @Test
  void theLogOfAFailedQueryCanBeReadUntilTheStatementCloses() throws SQLException {
    assertThrows(
        SQLException.class,
        () ->
            statement.execute(
                "select assert_true(count(*) < 0) from (select explode(array(1))) t"));
    assertTrue(statement.getQueryLog().toString().contains("FAILED"));
    statement.close();
    assertThrows(ClosedOrCancelledStatementException.class, statement::getQueryLog);
  }

  @Test
  void anAsynchronousQueryHasItsIdBeforeItsRows() throws SQLException {
    assertTrue(statement.executeAsync(SLOW));
    assertTrue(statement.hasMoreLogs());
    assertFalse(statement.getQueryId().isEmpty());
    assertEquals(24, statement.getYarnATSGuid().length());
    ResultSet rows = statement.getResultSet();
    assertTrue(rows.next());
    assertFalse(statement.hasMoreLogs());
  }

  @Test
  void aRefusedAsynchronousStatementHasNoMoreLogs() {
    assertThrows(SQLException.class, () -> statement.executeAsync("selec 1"));
    assertFalse(statement.hasMoreLogs());
  }

  @Test
  void movingPastAnAsynchronousResultLeavesNone() throws SQLException {
    statement.executeAsync("select 1");
    assertFalse(statement.getMoreResults());
    assertNull(statement.getResultSet());
    assertEquals(-1, statement.getUpdateCount());
  }

  @Test
  void theDriverLogsToJavaUtilLoggingWithoutSqlOrSecrets() throws SQLException {
    Logger logger = DriverManager.getDriver(HiveServer.shared().url()).getParentLogger();
    List<String> messages = new CopyOnWriteArrayList<>();
    StreamHandler handler =
        new StreamHandler() {
          @Override
          public synchronized void publish(LogRecord record) {
            messages.add(record.getMessage());
          }
        };
    logger.setLevel(Level.FINE);
    logger.addHandler(handler);
    try (Connection logged =
        DriverManager.getConnection(HiveServer.shared().url(), "me", "hush-hush")) {
      assertThrows(SQLException.class, () -> logged.createStatement().execute("select hush"));
    } finally {
      logger.removeHandler(handler);
      logger.setLevel(null);
    }
    assertTrue(messages.toString().contains("Opened a session on 127.0.0.1"), messages.toString());
    assertFalse(messages.toString().contains("hush"), messages.toString());
  }

  @Test
  void theIdAndTheLogOutliveTheResult() throws Exception {
    try (Connection own = DriverManager.getConnection(HiveServer.shared().url());
        HiveStatement logged = own.createStatement().unwrap(HiveStatement.class)) {
      logged.executeQuery("select 'outlives'").close();
      String id = logged.getQueryId();
      assertNotNull(id);
      assertTrue(String.join("\n", logged.getQueryLog()).contains(id));
    }
  }
}
