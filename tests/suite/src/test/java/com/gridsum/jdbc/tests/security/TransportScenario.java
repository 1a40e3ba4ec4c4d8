package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.CANCELLED;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.value;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.tests.Background;
import com.gridsum.jdbc.tests.Checks;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** What must work however a connection is made: a bulk fetch, a cancel and a failover. */
final class TransportScenario {
  static final String TABLE = "counted";
  static final int ROWS = 50_000;

  private TransportScenario() {}

  /** The port is one of the server's, or one before it. The server has {@link #TABLE}. */
  static void run(HiveServer server, int port, String keys, String user) throws Exception {
    try (Proxy primary = Proxy.to(port);
        Connection connection =
            DriverManager.getConnection(
                urlOf(primary.port()) + keys + ";BACK_UP=localhost:" + port)) {
      assertEquals(user, userOf(connection));
      fetchInBulk(connection);
      cancel(server, connection);
      failOver(connection, primary, "localhost:" + port);
      assertEquals(user, userOf(connection));
    }
  }

  static void fetchInBulk(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("select n, repeat('x', 100) from " + TABLE)) {
      assertEquals(ROWS, Checks.readCounting(rows));
    }
  }

  static void cancel(HiveServer server, Connection connection) throws Exception {
    String slow = "select reflect('java.lang.Thread', 'sleep', 50L) from " + TABLE;
    int known = server.log().length();
    try (Statement statement = connection.createStatement()) {
      Background<Boolean> query = Background.start(() -> statement.execute(slow));
      awaitLog(server, known, "Executing command");
      statement.cancel();
      query.failure(CANCELLED);
      awaitLog(server, known, "Successfully cancelled the query");
    }
    assertUsable(connection);
  }

  private static void awaitLog(HiveServer server, int from, String text) throws Exception {
    eventually(
        "Hive logs " + text,
        () -> {
          Thread.sleep(100);
          return server.log().indexOf(text, from) >= 0;
        });
  }

  private static void failOver(Connection connection, AutoCloseable primary, String backup)
      throws Exception {
    try (Statement statement = connection.createStatement()) {
      statement.execute("set hivevar:kept=yes");
    }
    assertUsable(connection);
    primary.close();
    awaitLoss(connection);
    assertEquals("yes", value(connection, "select '${kept}'"));
    assertSays("Reconnected to " + backup, connection.getWarnings());
  }

  static void awaitLoss(Connection connection) throws Exception {
    eventually("the loss is noticed", () -> !connection.isValid(5));
  }
}
