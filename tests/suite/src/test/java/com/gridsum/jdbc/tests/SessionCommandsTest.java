package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive's commands and its asynchronous compilation, where a careless call loses the session. */
class SessionCommandsTest {
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void open() throws SQLException {
    connection = connect(HiveServer.shared().url());
    statement = connection.createStatement();
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"set %s=7", "SET %s=7;", "/* a */ -- b\r\n set %s = 7 ; -- c"})
  void aSettingIsKeptUntilItIsReset(String sql) throws SQLException {
    String key = "hive.exec.reducers.max";
    String original = value(connection, "set " + key);
    assertFalse(statement.execute(sql.formatted(key)));
    assertEquals(0, statement.getUpdateCount());
    assertEquals(List.of(key + "=7"), column(statement.executeQuery("set " + key + ";")));

    assertFalse(statement.execute("reset;"));
    assertEquals(List.of(original), column(statement.executeQuery("set " + key)));
  }

  @Test
  void closingTheLastStatementDoesNotDeleteTheOutputOfSet() throws SQLException {
    for (int i = 0; i < 50; i++) {
      statement.execute("set my.key=" + i);
      assertEquals(List.of("my.key=" + i), column(statement.executeQuery("set my.key")));
      assertEquals("my.key=" + i, value(connection, "set my.key"));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10})
  void aLongListingStaysWholeWhileOtherCommandsRun(int fetchSize) throws SQLException {
    List<String> all = column(connection, "set -v");
    assertTrue(all.size() > 1000, all.size() + " settings");

    statement.setFetchSize(fetchSize);
    ResultSet listing = statement.executeQuery("set -v");
    assertEquals("my.key is undefined", value(connection, "set my.key"));
    assertEquals(all.size(), column(listing).size());
  }

  @Test
  void outputOfManyFetchesStaysWholeWhileOtherCommandsRun() throws Exception {
    List<String> lines = IntStream.range(0, 45_000).mapToObj(n -> "line " + n).toList();
    Path file = Files.write(HiveServer.shared().newDataFolder().resolve("lines.txt"), lines);

    ResultSet output = statement.executeQuery("dfs -cat " + file.toUri());
    assertEquals("my.key is undefined", value(connection, "set my.key"));
    assertIterableEquals(lines, column(output));
  }

  @Test
  void outputIsReadAgainEvenAfterAnotherCommand() throws SQLException {
    ResultSet output =
        connection
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
            .executeQuery("set my.a");
    for (int pass = 0; pass < 3; pass++) {
      output.beforeFirst();
      assertEquals(List.of("my.a is undefined"), column(output));
    }

    statement.execute("set my.b");
    output.beforeFirst();
    assertEquals(List.of("my.a is undefined"), column(output));
  }

  @Test
  void setGivesItsOwnOutputWhileOtherThreadsUseTheConnection() throws Exception {
    List<Background<Void>> threads = new ArrayList<>();
    for (String key : List.of("my.a", "my.b", "my.c")) {
      threads.add(
          Background.start(
              () -> {
                for (int i = 0; i < 30; i++) {
                  assertEquals(key + " is undefined", value(connection, "set " + key));
                }
                return null;
              }));
    }
    for (Background<Void> thread : threads) {
      thread.result();
    }
  }

  @Test
  void useChangesTheDatabase() throws SQLException {
    statement.execute("create database used");
    assertEquals(0, statement.executeUpdate("-- switch\nUSE used;"));
    assertSays(
        "absent",
        assertThrows(SQLSyntaxErrorException.class, () -> statement.execute("use absent")));
    assertEquals("used", value(connection, "select current_database()"));
  }

  @Test
  void aRefusedSettingLeavesTheSessionAlive() throws SQLException {
    assertSays(
        "hive.no.such.key",
        assertThrows(SQLException.class, () -> statement.execute("set hive.no.such.key=1")));
    assertTrue(connection.isValid(0));
  }

  @Test
  void asynchronousCompilationChangesNoOutcome() throws SQLException {
    statement.execute("set hive.server2.async.exec.async.compile=true");

    for (int i = 0; i < 5; i++) {
      assertUsable(connection);
    }
    assertEquals("3", value(connection, "select reflect('java.lang.Math', 'abs', -3)"));
    assertFalse(statement.execute("create table compiled_later (n int)"));
    assertEquals(List.of(), column(connection, "select n from compiled_later"));
    assertEquals("compiled_later", value(connection, "show tables like 'compiled_later'"));
    assertSays("absent", assertFailure("42S02", () -> statement.execute("select * from absent")));
  }
}
