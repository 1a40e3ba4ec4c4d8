package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.QueryProgress.Stage;
import com.gridsum.jdbc.QueryStatistics;
import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import com.gridsum.jdbc.fixtures.TezHandler;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.apache.hive.jdbc.HiveStatement;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.junit.jupiter.api.Test;

/** A statement's statistics and progress. */
class MonitoringTest {
  private static HiveStatement statementOn(Connection connection) throws SQLException {
    return connection.createStatement().unwrap(HiveStatement.class);
  }

  @Test
  void theTimeIsPutDownToWhoeverTookIt() throws Exception {
    Duration second = Duration.ofSeconds(1);
    HiveHandler handler =
        new HiveHandler().on("select n", Answer.rows(Table.counting(5000)).runningFor(second));
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection connection = connect(server.url())) {
      HiveStatement statement = statementOn(connection);
      assertNull(statement.getStatistics());
      long start = System.nanoTime();
      ResultSet rows = statement.executeQuery("select n");
      Thread.sleep(600);
      assertEquals(5000, readCounting(rows));
      rows.close();
      Duration whole = Duration.ofNanos(System.nanoTime() - start);

      QueryStatistics statistics = statement.getStatistics();
      Duration onServer = statistics.getCompileTime().plus(statistics.getRunTime());
      assertAscending(Duration.ofNanos(1), statistics.getCompileTime(), onServer);
      assertAscending(second, onServer, statistics.getTimeToFirstRow(), whole.minusMillis(600));
      assertAscending(
          second.minusMillis(100), statistics.getServerWaitTime(), whole.minusMillis(600));
      assertAscending(
          Duration.ofMillis(500), statistics.getApplicationWaitTime(), whole.minus(second));
      assertEquals(5000, statistics.getRows());
      assertEquals(21_000, (double) statistics.getBytes(), 1000);
      assertEquals("127.0.0.1:" + server.port(), statistics.getServer());
      assertEquals(0, statistics.getRetries());
    }
  }

  private static void assertAscending(Duration... times) {
    assertEquals(Stream.of(times).sorted().toList(), List.of(times));
  }

  @Test
  void roundTripsAndRetriesAreCounted() throws Exception {
    HiveHandler handler = new HiveHandler();
    try (ScriptedServer server = ScriptedServer.start(handler);
        Proxy proxy = Proxy.to(server.port()).delay(Duration.ofMillis(60));
        Connection connection = connect(proxy.url())) {
      HiveStatement statement = statementOn(connection);
      proxy.resetRecord();
      column(statement.executeQuery("select 1"));
      assertEquals(proxy.roundTrips(), statement.getStatistics().getRoundTrips());
      handler.expireSessions();
      column(statement.executeQuery("select 1"));
      assertEquals(1, statement.getStatistics().getRetries());
    }
  }

  @Test
  void eachStatementHasOneRecordWithItsIdAndWithoutItsSql() throws Exception {
    List<String> records = new CopyOnWriteArrayList<>();
    StreamHandler collector =
        new StreamHandler() {
          @Override
          public synchronized void publish(LogRecord record) {
            records.add(record.getMessage());
          }
        };
    Logger logger = Logger.getLogger("com.gridsum.jdbc");
    logger.setLevel(Level.FINE);
    logger.addHandler(collector);
    String id;
    try (Connection connection = connect(HiveServer.shared().url());
        HiveStatement statement = statementOn(connection)) {
      column(statement.executeQuery("select 'private'"));
      id = statement.getStatistics().getQueryId();
      statement.execute("set a=private");
      assertThrows(SQLException.class, () -> statement.execute("private nonsense"));
    } finally {
      logger.removeHandler(collector);
      logger.setLevel(null);
    }
    List<String> own = records.stream().filter(text -> text.startsWith("Statement ")).toList();
    assertEquals(3, own.size(), records::toString);
    assertTrue(
        own.get(0).matches("Statement query_id=" + id + " server=.* rows=1 bytes=.*"),
        own::toString);
    assertFalse(records.toString().contains("private"), records::toString);
  }

  @Test
  void theServerIsAskedForProgressOnlyOnceTheApplicationAsks() throws Exception {
    HiveHandler handler =
        new TezHandler().on("slow", Answer.update(0).runningFor(Duration.ofHours(1)));
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection connection = connect(server.url())) {
      HiveStatement statement = statementOn(connection);
      statement.executeAsync("slow");
      eventually("it is polled", () -> count(server.calls(), "GetOperationStatus") > 1);
      assertFalse(
          server.requests(TGetOperationStatusReq.class).stream()
              .anyMatch(TGetOperationStatusReq::isGetProgressUpdate));
      assertEquals(Stage.RUNNING, statement.getProgress().getStage());
      eventually("it has a fraction", () -> statement.getProgress().getFraction().isPresent());
      assertEquals(0.25, statement.getProgress().getFraction().getAsDouble());
      statement.cancel();
      assertEquals(Stage.ENDED, statement.getProgress().getStage());
    }
  }
}
