package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static com.gridsum.jdbc.tests.Listings.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.KyuubiHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The life of a session on Kyuubi: the launch, the engine's death, and the limits on results. */
class KyuubiTest extends KyuubiTestBase {
  private static final int ROWS = 30_000;

  private final KyuubiHandler kyuubi = new KyuubiHandler("Spark SQL");

  KyuubiTest() {
    kyuubi.on("select n", Answer.rows(Table.counting(ROWS)));
  }

  @Test
  void connectingWaitsForTheLaunchAndLogsIt() throws Exception {
    kyuubi.launch = Answer.update(0).runningFor(Duration.ofMillis(1200));
    kyuubi.launchLog.add("spark-submit --conf pw=hunter2secret");
    kyuubi.fetchLimit = 100;
    List<String> logged = new CopyOnWriteArrayList<>();
    Handler listener =
        new Handler() {
          @Override
          public void publish(LogRecord record) {
            logged.add(record.getMessage());
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    Logger logger = Logger.getLogger("com.gridsum.jdbc");
    Level level = logger.getLevel();
    logger.setLevel(Level.FINE);
    logger.addHandler(listener);
    try {
      connect(kyuubi, ScriptedServer.Transport.SASL_PLAIN, ";password=hunter2secret");
      Background.eventually("the log comes", () -> logged.toString().contains("spark-submit"));
    } finally {
      logger.removeHandler(listener);
      logger.setLevel(level);
    }
    assertFalse(logged.toString().contains("hunter2secret"));
    List<String> beforeUse = server.calls().subList(0, server.calls().indexOf("GetInfo"));
    assertTrue(count(beforeUse, "GetOperationStatus") > 1, beforeUse.toString());
    Background.eventually("the launch is closed", () -> kyuubi.openOperations() == 0);
    assertTrue(connection.isValid(1));
  }

  @Test
  void aFailedLaunchFailsTheConnectWithItsReason() throws Exception {
    kyuubi.launch = Answer.update(0).thenFailing("[SCHEMA_NOT_FOUND] absent", null, 0);
    assertSays(
        "could not launch the engine: [SCHEMA_NOT_FOUND]",
        assertThrows(SQLException.class, () -> connect(kyuubi)));
    Background.eventually("the socket is closed", () -> server.openConnections() == 0);
  }

  @Test
  void theLoginTimeoutEndsTheWaitAndNamesTheLaunch() throws Exception {
    kyuubi.launch = Answer.update(0).runningFor(Duration.ofHours(1));
    assertSays(
        "did not launch the engine within the login timeout",
        assertThrows(
            SQLException.class,
            () -> connect(kyuubi, ScriptedServer.Transport.SASL_PLAIN, ";loginTimeout=1")));
    Background.eventually("the socket is closed", () -> server.openConnections() == 0);
  }

  @Test
  void aQueryGoesOnWithANewEngineInTheOldState() throws Exception {
    try (Statement statement = connect(kyuubi).createStatement()) {
      statement.execute("set a=1");
    }
    kyuubi.killEngine();
    assertUsable(connection);
    assertEquals(2, count(sent(), "set a=1"));
    assertTrue(connection.getWarnings().getMessage().contains("lost the session's engine"));
    Background.eventually("the old session is closed", () -> kyuubi.openSessions() == 1);
  }

  @Test
  void aListingGoesOnWithANewEngine() throws SQLException {
    DatabaseMetaData meta = connect(kyuubi).getMetaData();
    kyuubi.killEngine();
    assertEquals(List.of("spark_catalog"), rows(meta.getCatalogs(), "TABLE_CAT"));
    assertEquals(2, count(server.calls(), "OpenSession"));
  }

  @Test
  void aWriteThatMeetsADeadEngineIsNotSentAgain() throws SQLException {
    Statement statement = connect(kyuubi).createStatement();
    kyuubi.killEngine();
    assertFailure(Checks.OUTCOME_UNKNOWN, () -> statement.execute("insert into t values (1)"));
    assertFalse(connection.isValid(0));
    assertUsable(connection);
    assertEquals(1, count(sent(), "insert into t values (1)"));
  }

  @Test
  void aDeathDuringAWriteLeavesItsOutcomeUnknown() throws SQLException {
    String death = "Error operating ExecuteStatement: Socket for SessionHandle [1] is closed";
    kyuubi.on("delete from t", Answer.update(0).thenFailing(death, null, 0));
    Statement statement = connect(kyuubi).createStatement();
    assertFailure(Checks.OUTCOME_UNKNOWN, () -> statement.execute("delete from t"));
    assertUsable(connection);
    assertEquals(2, count(server.calls(), "OpenSession"));
  }

  @Test
  void aDeathDuringAResultCutsItWithAnError() throws SQLException {
    ResultSet rows = connect(kyuubi).createStatement().executeQuery("select n");
    kyuubi.killEngine();
    assertFailure(Checks.READ_CUT, () -> readCounting(rows));
    assertUsable(connection);
  }

  @ParameterizedTest
  @CsvSource({"2000, 0", "2000, 5000", "1500, 1501"})
  void fetchesShrinkToTheServersLimit(int limit, int fetchSize) throws SQLException {
    kyuubi.fetchLimit = limit;
    Statement statement =
        connect(kyuubi)
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    statement.setFetchSize(fetchSize);
    ResultSet rows = statement.executeQuery("select n");
    assertEquals(ROWS, readCounting(rows));
    int learnt = server.requests(TFetchResultsReq.class).size();
    rows.beforeFirst();
    assertEquals(ROWS, readCounting(rows));
    assertTrue(
        server.requests(TFetchResultsReq.class).stream()
            .skip(learnt)
            .allMatch(fetch -> fetch.getMaxRows() <= limit));
  }

  @Test
  void aRewindThatIsRefusedForItsSizeIsMadeAgain() throws SQLException {
    Statement statement =
        connect(kyuubi)
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    ResultSet rows = statement.executeQuery("select n");
    assertEquals(ROWS, readCounting(rows));
    kyuubi.fetchLimit = 10;
    rows.beforeFirst();
    assertEquals(ROWS, readCounting(rows));
  }

  @Test
  void aListingKeepsToTheLimitToo() throws SQLException {
    kyuubi.fetchLimit = 2000;
    assertEquals(
        List.of("spark_catalog"), rows(connect(kyuubi).getMetaData().getCatalogs(), "TABLE_CAT"));
  }
}
