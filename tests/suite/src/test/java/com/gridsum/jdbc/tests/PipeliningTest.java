package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.junit.jupiter.api.Test;

/** Which calls go out, and without waiting for which replies. */
class PipeliningTest {
  @Test
  void aOneRowQueryTakesTwoRoundTrips() throws SQLException {
    try (Proxy proxy = Proxy.to(HiveServer.shared().port());
        Connection connection = connect(proxy.url());
        Statement statement = connection.createStatement()) {
      assertUsable(connection);
      proxy.delay(Duration.ofMillis(100));
      // A busy machine can add a trip, by making Hive's long poll run out, but never save one.
      int fewest = Integer.MAX_VALUE;
      for (int attempt = 0; attempt < 10 && fewest > 2; attempt++) {
        assertTrue(connection.isValid(0));
        proxy.resetRecord();
        assertEquals(List.of("1"), column(statement.executeQuery("select 1")));
        fewest = Math.min(fewest, proxy.roundTrips());
      }
      assertEquals(2, fewest, proxy.calls()::toString);
    }
  }

  @Test
  void aPageOfRowsFromFarAwayTakesTwoRoundTrips() throws SQLException {
    HiveHandler handler = new HiveHandler().on("select n", Answer.rows(Table.counting(100)));
    try (ScriptedServer server = ScriptedServer.start(handler);
        Proxy proxy = Proxy.to(server.port()).delay(Duration.ofMillis(200));
        Connection connection = connect(proxy.url());
        Statement statement = connection.createStatement()) {
      proxy.resetRecord();
      assertEquals(100, readCounting(statement.executeQuery("select n")));
      assertEquals(2, proxy.roundTrips(), proxy.calls()::toString);
    }
  }

  @Test
  void theSessionIsAskedForWithThePasswordAndAFarCloseIsNotAwaited() throws Exception {
    HiveHandler handler = new HiveHandler();
    try (ScriptedServer server = ScriptedServer.start(handler);
        Proxy proxy = Proxy.to(server.port()).delay(Duration.ofMillis(200))) {
      connect(proxy.url()).abort(Runnable::run);
      assertEquals(2, proxy.roundTrips(), "the first time, the server's kind is not known");
      eventually("that link is closed", () -> proxy.openLinks() == 0);
      proxy.resetRecord();
      Connection connection = connect(proxy.url());
      assertEquals(1, proxy.roundTrips());
      proxy.silence();
      connection.close();
      assertEquals(1, proxy.openLinks(), "the link waits for the answer");
      proxy.resume();
      eventually("the session is closed", () -> server.calls().contains("CloseSession"));
      eventually("the link is closed", () -> proxy.openLinks() == 0);
    }
  }

  @Test
  void closingAStatementDoesNotWaitForTheServer() throws Exception {
    try (Proxy proxy = Proxy.to(HiveServer.shared().port());
        Connection connection = connect(proxy.url())) {
      ResultSet rows = connection.createStatement().executeQuery("select 1");
      proxy.silence();
      rows.getStatement().close();
      eventually("the close is written", () -> proxy.calls().contains("CloseOperation"));
      proxy.resume();
      assertUsable(connection);
    }
  }

  @Test
  void severalFetchesAreInFlightWhileTheApplicationReads() throws Exception {
    StallingFetches fetches = new StallingFetches();
    try (ScriptedServer server = ScriptedServer.start(fetches);
        Proxy proxy = Proxy.to(server.port());
        Connection connection = connect(proxy.url() + ";fetchSize=10")) {
      Background<List<String>> reader = Background.start(() -> column(connection, "select n"));
      eventually("three fetches are unanswered", () -> count(proxy.calls(), "FetchResults") >= 5);
      fetches.resume();
      assertEquals(1000, reader.result().size());
    }
  }

  private static List<Long> fetchSizes(String keys, int fetchSize, int maxRows)
      throws SQLException {
    HiveHandler handler = new HiveHandler().on("select n", Answer.rows(Table.counting(50_000)));
    try (ScriptedServer server = ScriptedServer.start(handler)) {
      try (Connection connection = connect(server.url() + keys);
          Statement statement = connection.createStatement()) {
        statement.setFetchSize(fetchSize);
        statement.setMaxRows(maxRows);
        assertEquals(
            maxRows == 0 ? 50_000 : maxRows, readCounting(statement.executeQuery("select n")));
      }
      assertEquals(0, handler.openOperations() + handler.openSessions());
      return server.requests(TFetchResultsReq.class).stream()
          .map(TFetchResultsReq::getMaxRows)
          .toList();
    }
  }

  @Test
  void fetchesStartSmallAndGrow() throws SQLException {
    List<Long> sizes = fetchSizes("", 0, 0);
    assertTrue(sizes.get(0) <= 32 && sizes.contains(10_000L), sizes::toString);
  }

  @Test
  void anExplicitFetchSizeIsHonoured() throws SQLException {
    assertEquals(Set.of(700L), Set.copyOf(fetchSizes(";fetchSize=700", 0, 0)));
    assertEquals(Set.of(900L), Set.copyOf(fetchSizes(";fetchSize=700", 900, 0)));
  }

  @Test
  void nothingIsFetchedPastMaxRows() throws SQLException {
    assertEquals(12_345, fetchSizes("", 0, 12_345).stream().mapToLong(Long::longValue).sum());
  }
}
