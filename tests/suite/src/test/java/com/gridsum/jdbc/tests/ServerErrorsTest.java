package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerErrorsTest {
  private static final String SECRET = "s3cr3t-word";

  @Test
  void hivesErrorsKeepTheirTextStateAndCode() throws SQLException {
    try (Connection connection = connect(HiveServer.shared().url())) {
      SQLException syntax = assertFailure("42000", () -> column(connection, "selec 1"));
      assertInstanceOf(SQLSyntaxErrorException.class, syntax);
      assertEquals(40000, syntax.getErrorCode());
      assertSays("Error while compiling statement: FAILED: ParseException", syntax);

      SQLException missing = assertFailure("42S02", () -> column(connection, "select * from `北京`"));
      assertEquals(10001, missing.getErrorCode());
      assertSays("北京", missing);
      assertUsable(connection);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRowThatFailsOnHiveIsAnErrorWhetherItIsComputedBeforeOrDuringTheFetch(boolean before)
      throws Exception {
    String table = "failing_rows_" + before;
    Checks.createCountingTable(HiveServer.shared(), table, 5000);
    try (Connection connection = connect(HiveServer.shared().url());
        Statement statement = connection.createStatement()) {
      statement.execute("set hive.fetch.task.caching=" + before);
      String sql = "select n, assert_true(n != 100) from " + table;
      SQLException failure =
          assertThrows(SQLException.class, () -> readCounting(statement.executeQuery(sql)));

      assertSays("ASSERT_TRUE", failure);
      assertEquals(SQLException.class, failure.getClass());
      assertUsable(connection);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "42P01, 42P01, java.sql.SQLSyntaxErrorException",
    "22012, 22012, java.sql.SQLDataException",
    "23000, 23000, java.sql.SQLIntegrityConstraintViolationException",
    "28000, 28000, java.sql.SQLInvalidAuthorizationSpecException",
    "0A000, 0A000, java.sql.SQLFeatureNotSupportedException",
    "08S01, 08S01, java.sql.SQLException",
    ", HY000, java.sql.SQLException"
  })
  void theStateChoosesTheSubclassAndTheServersStackIsTheCause(
      String sent, String state, Class<?> type) throws SQLException {
    HiveHandler handler =
        new HiveHandler().on("select x", Answer.compileError("No: never", sent, 7));
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection connection = connect(server.url())) {
      SQLException failure = assertFailure(state, () -> column(connection, "select x"));

      assertEquals(type, failure.getClass());
      assertEquals("No: never", failure.getMessage());
      assertEquals(7, failure.getErrorCode());
      assertEquals(
          "org.apache.hive.service.cli.HiveSQLException: No: never",
          failure.getCause().getMessage());
      assertEquals("Operation.java", failure.getCause().getStackTrace()[0].getFileName());
    }
  }

  @Test
  void aLostSessionIsReopenedByAStatementButNotByIsValid() throws SQLException {
    HiveHandler handler = new HiveHandler();
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection checked = connect(server.url());
        Connection used = connect(server.url())) {
      assertTrue(checked.isValid(0));
      handler.expireSessions();

      assertFalse(checked.isValid(0));
      assertEquals(2, count(server.calls(), "OpenSession"));
      Checks.assertUsable(used);
      assertSays("Invalid SessionHandle", used.getWarnings());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/absent;password=%s",
        "/default;password=%s;ssl=true",
        "/default;password=%s;fetchSize=many",
        "/default;user=a password=%s",
        "/default;password=%s;password=other",
        "/password=%s",
        "/absent?user=a&password=%s",
        "/default;password=%s;initFile=absent {file}",
        "/default?hive.cluster.delegation.token.max-lifetime.secret=%s",
        "/default?hive.metastore.token.signature=x;hive.exec.reducers.max=%s#my_token=%<s"
      })
  void noSecretIsInAFailureToConnect(String rest) {
    String url = HiveServer.shared().url().replace("/default", rest.formatted(SECRET));
    assertHidden(assertThrows(SQLException.class, () -> DriverManager.getConnection(url)));
  }

  @Test
  void aSecretThatTheServerEchoesIsBlanked() throws SQLException {
    HiveHandler handler =
        new HiveHandler()
            .on("select early", Answer.compileError("Bad " + SECRET, "42000", 1))
            .on("select late", Answer.update(0).thenFailing("Bad " + SECRET, "42000", 1));
    try (ScriptedServer server = ScriptedServer.start(handler)) {
      for (String key : List.of(";password=", "?fs.s3a.secret.key=", "#my_token=")) {
        try (Connection connection = DriverManager.getConnection(server.url() + key + SECRET)) {
          for (String sql : List.of("select early", "select late")) {
            SQLException failure = assertFailure("42000", () -> column(connection, sql));
            assertEquals("Bad ***", failure.getMessage());
            assertHidden(failure);
          }
        }
      }
    }
  }

  private static void assertHidden(SQLException failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    assertFalse(trace.toString().contains(SECRET), trace::toString);
  }
}
