package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several statements in one call, on a real Hive. */
class SeveralStatementsTest {
  private static Connection allowing() throws SQLException {
    return connect(HiveServer.shared().url() + ";allowMultiQueries=true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "set tez.queue.name=etl;\ncreate table t (a int)",
        "set a=it's; use default",
        "add jar /tmp/*.jar;\r\nselect 1",
        "select 1; select 2;"
      })
  void withoutTheKeyNothingIsSent(String sql) throws SQLException {
    try (Proxy proxy = Proxy.to(HiveServer.shared().port());
        Connection connection = connect(proxy.url())) {
      Statement statement = connection.createStatement();
      assertSays("allowMultiQueries=true", assertFailure("42000", () -> statement.execute(sql)));
      statement.addBatch(sql);
      assertSays("several statements", assertFailure("42000", statement::executeBatch));
      assertEquals(0, count(proxy.calls(), "ExecuteStatement"));
    }
  }

  @Test
  void eachQueryGetsTheRowLimit() throws SQLException {
    try (Proxy proxy = Proxy.to(HiveServer.shared().port());
        Connection connection = connect(proxy.url() + ";allowMultiQueries=true")) {
      Statement statement = connection.createStatement();
      statement.execute("create temporary table few as select explode(array(1, 2, 3)) n");
      statement.setMaxRows(2);
      statement.execute("select n from few limit 3; select n from few limit 4");
      assertEquals(List.of("1", "2"), Checks.column(statement.getResultSet()));
      assertTrue(statement.getMoreResults());
      assertEquals(List.of("1", "2"), Checks.column(statement.getResultSet()));
      assertEquals(2, proxy.statements("select n from few limit 2"));
    }
  }

  @Test
  void aSemicolonInAValueMakesNoSecondStatement() throws SQLException {
    try (Connection connection = connect(HiveServer.shared().url())) {
      connection.createStatement().execute("set my.list=a;b");
      assertEquals("my.list=a;b", value(connection, "set my.list"));
    }
  }

  @Test
  void eachStatementReportsInItsTurn() throws SQLException {
    try (Connection connection = allowing()) {
      Statement statement = connection.createStatement();
      assertFalse(
          statement.execute(
              """
              set my.key=it's;
              create temporary table in_turn (a int); insert into in_turn values (1), (2);
              select * from in_turn; set my.key;
              drop table in_turn; select 'last';
              """));
      assertEquals(0, statement.getUpdateCount());
      assertFalse(statement.getMoreResults());
      assertEquals(0, statement.getUpdateCount());
      assertFalse(statement.getMoreResults());
      assertEquals(2, statement.getUpdateCount());
      assertTrue(statement.getMoreResults());
      ResultSet kept = statement.getResultSet();
      assertTrue(statement.getMoreResults(Statement.KEEP_CURRENT_RESULT));
      ResultSet setting = statement.getResultSet();
      assertEquals(List.of("my.key=it's"), column(setting));
      assertFalse(statement.getMoreResults());
      assertTrue(setting.isClosed());
      assertEquals(List.of("1", "2"), column(kept));
      assertTrue(statement.getMoreResults(Statement.CLOSE_ALL_RESULTS));
      assertTrue(kept.isClosed());
      assertEquals(List.of("last"), column(statement.getResultSet()));
      assertFalse(statement.getMoreResults());
      assertEquals(-1, statement.getUpdateCount());
    }
  }

  @Test
  void allHaveRunWhetherOrNotTheirResultsAreRead() throws Exception {
    Checks.createCountingTable(HiveServer.shared(), "read_before_its_drop", 30_000);
    try (Connection connection = allowing()) {
      Statement statement =
          connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
      ResultSet rows =
          statement.executeQuery(
              "select * from read_before_its_drop; drop table read_before_its_drop");
      assertEquals(List.of(), column(connection, "show tables like 'read_before_its_drop'"));
      assertEquals(30_000, readCounting(rows));
      rows.beforeFirst();
      assertEquals(30_000, readCounting(rows));
    }
  }

  @Test
  void closingOneResultLeavesTheNext() throws SQLException {
    try (Connection connection = allowing()) {
      Statement statement = connection.createStatement();
      statement.executeQuery("select 1; select 2").close();
      assertTrue(statement.getMoreResults());
      assertEquals(List.of("2"), column(statement.getResultSet()));
    }
  }

  @Test
  void theFirstFailureStopsTheRest() throws SQLException {
    try (Connection connection = allowing()) {
      Statement statement = connection.createStatement();
      String sql = "set step=1; select * from missing; set step=3";
      assertSays("Statement 2 of 3 failed", assertFailure("42S02", () -> statement.execute(sql)));
      assertEquals("step=1", value(connection, "set step"));
    }
  }

  @Test
  void parametersCountAcrossThem() throws SQLException {
    try (Connection connection = allowing()) {
      PreparedStatement statement =
          connection.prepareStatement("set step=it's; select ?, '?'; select concat(?, ?)");
      assertEquals(3, statement.getParameterMetaData().getParameterCount());
      statement.setString(1, "a; select 0");
      statement.setString(2, "b");
      assertSays("Parameter 3 is not set", assertFailure("07001", statement::execute));
      assertEquals("step is undefined", value(connection, "set step"));
      statement.setString(3, "c");
      assertFalse(statement.execute());
      assertTrue(statement.getMoreResults());
      assertEquals(List.of("a; select 0"), column(statement.getResultSet()));
      assertTrue(statement.getMoreResults());
      assertEquals(List.of("bc"), column(statement.getResultSet()));
    }
  }

  @Test
  void aCancelStopsTheRestAndLeavesNothingOpen() throws Exception {
    HiveHandler handler =
        new HiveHandler().on("select 2", Answer.update(0).runningFor(Duration.ofHours(1)));
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection connection = connect(server.url() + ";allowMultiQueries=true")) {
      Statement statement = connection.createStatement();
      Background<Boolean> running =
          Background.start(() -> statement.execute("select 1;select 2;use never"));
      eventually("the second runs", () -> count(server.calls(), "ExecuteStatement") == 2);
      statement.cancel();
      running.failure(Checks.CANCELLED);
      eventually("all is closed", () -> handler.openOperations() == 0);
      assertEquals(2, count(server.calls(), "ExecuteStatement"));
    }
  }
}
