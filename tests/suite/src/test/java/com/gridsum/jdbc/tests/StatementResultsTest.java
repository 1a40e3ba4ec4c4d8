package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementResultsTest {
  private static final int ROWS = 25_000;
  private static final String ALL = "select n from statement_rows";

  private Connection connection;
  private Statement statement;

  @BeforeAll
  static void createTable() throws Exception {
    Checks.createCountingTable(HiveServer.shared(), "statement_rows", ROWS);
  }

  @BeforeEach
  void open() throws SQLException {
    connection = connect(HiveServer.shared().url());
    statement = connection.createStatement();
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void aQueryHasOneResultAndNoCount() throws SQLException {
    assertTrue(statement.execute("select 1"));
    ResultSet rows = statement.getResultSet();
    assertEquals(-1, statement.getUpdateCount());
    assertEquals(List.of("1"), column(rows));
    assertNull(statement.getWarnings());

    assertFalse(statement.getMoreResults());
    assertFalse(rows.isClosed());
    assertNull(statement.getResultSet());
    assertEquals(-1, statement.getLargeUpdateCount());
    statement.close();
    assertTrue(rows.isClosed());
  }

  @Test
  void aKeptResultStaysReadable() throws SQLException {
    ResultSet rows = statement.executeQuery("select 1");
    assertFalse(statement.getMoreResults(Statement.KEEP_CURRENT_RESULT));
    assertEquals(List.of("1"), column(rows));
  }

  @Test
  void aWriteHasOneCountAndNoResult() throws SQLException {
    assertEquals(0, statement.executeUpdate("create table statement_written (n int)"));
    assertFalse(statement.execute("insert into statement_written values (1), (2), (3)"));
    assertNull(statement.getResultSet());
    assertEquals(3, statement.getUpdateCount());
    assertFalse(statement.getMoreResults());
    assertEquals(-1, statement.getUpdateCount());

    assertEquals(2, statement.executeLargeUpdate("insert into statement_written values (4), (5)"));
    assertEquals(5, column(connection, "select n from statement_written").size());
  }

  @Test
  void executeUpdateTakesAQueryAndExecuteQueryRunsDdlBeforeItFails() throws SQLException {
    assertEquals(0, statement.executeUpdate("select 1"));
    assertFailure("02000", () -> statement.executeQuery("create table statement_made (n int)"));
    assertEquals("statement_made", value(connection, "show tables like 'statement_made'"));
  }

  @Test
  void aCountAboveAnIntNeedsTheLargeForm() throws SQLException {
    HiveHandler handler = new HiveHandler().on("delete from t", Answer.update(1L << 40));
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection scripted = connect(server.url());
        Statement deleting = scripted.createStatement()) {
      assertEquals(1L << 40, deleting.executeLargeUpdate("delete from t"));
      assertEquals(Statement.SUCCESS_NO_INFO, deleting.executeUpdate("delete from t"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, 25000",
    "1, 0, 1",
    "17, 0, 17",
    "10, 3, 10",
    "30000, 0, 25000",
    "0, 2147483647, 25000"
  })
  void maxRowsCutsAResultAndTheFetchSizeNeverDoes(int maxRows, int fetchSize, int rows)
      throws SQLException {
    statement.setMaxRows(maxRows);
    statement.setFetchSize(fetchSize);
    assertEquals(rows, readCounting(statement.executeQuery(ALL)));
  }

  @Test
  void negativeLimitsAreRefused() {
    assertFailure("HY024", () -> statement.setMaxRows(-1));
    assertFailure("HY024", () -> statement.setFetchSize(-1));
  }

  @Test
  void aNegativeTimeoutIsNone() throws SQLException {
    statement.setQueryTimeout(-1);
    assertEquals(0, statement.getQueryTimeout());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select ';--';",
        "\ufeff select ';--' ;;\r\n",
        "select ';--'; -- it's done",
        "-- it's a note;\r\nselect ';--'",
        "/* it's\n a note; */ select ';--';",
        "select ';--' -- no end;",
        "select ';--'; /* done */"
      })
  void semicolonsAndCommentsWorkAsPeopleTypeThem(String sql) throws SQLException {
    assertEquals(";--", value(connection, sql));
  }

  @Test
  void textWithoutSqlIsASyntaxError() {
    for (String sql : Arrays.asList(null, "", " ;", "-- only a note")) {
      assertFailure("42000", () -> statement.execute(sql));
    }
  }

  @Test
  void textCrossesTheBoundaryWhole() throws SQLException {
    assertEquals("61F09F918DC3A9", value(connection, "select hex('a👍é')"));
    assertFailure("22000", () -> statement.execute("select '\ud83d'"));
  }

  @Test
  void executingAgainClosesTheLastResult() throws SQLException {
    ResultSet first = statement.executeQuery(ALL);
    assertEquals(List.of("2"), column(statement.executeQuery("select 2")));
    assertFailure(Checks.CLOSED, first::next);
  }

  @Test
  void closeOnCompletionFollowsTheResult() throws SQLException {
    statement.closeOnCompletion();
    ResultSet rows = statement.executeQuery("select 1");
    assertFalse(statement.isClosed());
    rows.close();
    assertTrue(statement.isClosed());
  }

  @Test
  void resultsOfOneConnectionCanBeReadInTurns() throws SQLException {
    ResultSet one = statement.executeQuery(ALL);
    ResultSet other = connection.createStatement().executeQuery("select -n from statement_rows");
    for (int n = 1; n <= ROWS; n++) {
      assertTrue(one.next() && other.next());
      assertEquals(List.of(n, -n), List.of(one.getInt(1), other.getInt(1)));
      if (n % 10_000 == 1) {
        assertUsable(connection);
      }
    }
    assertFalse(one.next() || other.next());
  }

  @Test
  void threadsCanShareAConnection() throws Exception {
    List<Background<String>> queries =
        IntStream.range(0, 6)
            .mapToObj(n -> Background.start(() -> value(connection, "select " + n)))
            .toList();
    for (int n = 0; n < queries.size(); n++) {
      assertEquals(Integer.toString(n), queries.get(n).result());
    }
  }

  @Test
  void theServersWarningsLastUntilTheNextExecution() throws SQLException {
    HiveHandler warning =
        new HiveHandler() {
          @Override
          public TExecuteStatementResp executeStatement(TExecuteStatementReq request)
              throws TException {
            TExecuteStatementResp reply = super.executeStatement(request);
            if (request.getStatement().equals("use old")) {
              reply.getStatus().setStatusCode(TStatusCode.SUCCESS_WITH_INFO_STATUS);
              reply.getStatus().setInfoMessages(List.of("first", "second"));
            }
            return reply;
          }
        };
    try (ScriptedServer server = ScriptedServer.start(warning);
        Connection scripted = connect(server.url());
        Statement warned = scripted.createStatement()) {
      warned.execute("use old");
      assertEquals("first", warned.getWarnings().getMessage());
      assertEquals("second", warned.getWarnings().getNextWarning().getMessage());
      warned.execute("select 1");
      assertNull(warned.getWarnings());
    }
  }
}
