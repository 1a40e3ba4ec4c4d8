package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.connect;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A USE or SET that is cancelled may have taken effect, so no new session can stand in for it. */
class CancelledChangeTest {
  private static void cancel(ScriptedServer server, Connection connection, String sql)
      throws Exception {
    Statement statement = connection.createStatement();
    Background<Boolean> running = Background.start(() -> statement.execute(sql));
    eventually("it runs", () -> server.calls().contains("GetOperationStatus"));
    statement.cancel();
    running.failure(Checks.CANCELLED);
  }

  private static HiveHandler slowAt(String sql) {
    return new HiveHandler().on(sql, Answer.update(0).runningFor(Duration.ofHours(1)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"use sales", "set a=1", "create temporary table t as select 1"})
  void aFailoverIsRefused(String sql) throws Exception {
    HiveHandler handler = slowAt(sql);
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection connection = connect(server.url())) {
      cancel(server, connection, sql);
      assertUsable(connection);
      handler.expireSessions();
      assertSays("may have taken effect", assertFailure("08006", () -> assertUsable(connection)));
    }
  }

  @ParameterizedTest
  @CsvSource({"use sales, use other", "set a=1, set a=2"})
  void aLaterStatementThatReplacesItEndsTheDoubt(String sql, String later) throws Exception {
    HiveHandler handler = slowAt(sql);
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection connection = connect(server.url())) {
      cancel(server, connection, sql);
      connection.createStatement().execute(later);
      handler.expireSessions();
      assertUsable(connection);
      assertEquals(
          List.of(sql, later, "select 1", later, "select 1"),
          server.requests(TExecuteStatementReq.class).stream()
              .map(TExecuteStatementReq::getStatement)
              .toList());
    }
  }
}
