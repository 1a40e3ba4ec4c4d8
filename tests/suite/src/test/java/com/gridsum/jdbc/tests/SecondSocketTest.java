package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Over HTTP and far from Hive, calls that need no order go on a second socket. */
class SecondSocketTest {
  private static final String HTTP = ";transportMode=http;httpPath=cliservice";
  private static final Duration FAR = Duration.ofMillis(12);
  private static final int WIDE_ROWS = 1500;

  /** Notes what began while an operation was being closed, or a fetch was being answered. */
  static class Watching extends HiveHandler {
    final Set<String> besideAClose = ConcurrentHashMap.newKeySet();
    final Set<Thread> fetchingSockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger closes = new AtomicInteger();
    private final AtomicInteger fetches = new AtomicInteger();

    @Override
    public TCloseOperationResp closeOperation(TCloseOperationReq request) throws TException {
      closes.incrementAndGet();
      LockSupport.parkNanos(Duration.ofMillis(60).toNanos());
      closes.decrementAndGet();
      return super.closeOperation(request);
    }

    @Override
    public TExecuteStatementResp executeStatement(TExecuteStatementReq request) throws TException {
      note(request.getStatement());
      return super.executeStatement(request);
    }

    @Override
    public TCloseSessionResp closeSession(TCloseSessionReq request) throws TException {
      note("CloseSession");
      return super.closeSession(request);
    }

    @Override
    public TFetchResultsResp fetchResults(TFetchResultsReq request) throws TException {
      assertEquals(1, fetches.incrementAndGet(), "Hive's cursor takes one fetch at a time");
      fetchingSockets.add(Thread.currentThread());
      TFetchResultsResp reply = super.fetchResults(request);
      fetches.decrementAndGet();
      return reply;
    }

    private void note(String what) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
      if (closes.get() > 0) {
        besideAClose.add(what);
      }
    }
  }

  private final Watching handler = new Watching();
  private final ScriptedServer server =
      ScriptedServer.start(ScriptedServer.Transport.HTTP, handler);

  @AfterEach
  void stop() {
    server.close();
  }

  private void untilBothAreInUse(Connection connection) throws Exception {
    eventually(
        "a query beside a close",
        () -> value(connection, "select 1").equals("1") && !handler.besideAClose.isEmpty());
  }

  @Test
  void onlyAQueryOvertakesAClose() throws Exception {
    handler.on("drop table t", Answer.update(0)).on("show tables", Answer.rows(Table.counting(1)));
    try (Proxy proxy = Proxy.to(server.port()).delay(FAR)) {
      try (Connection connection = connect(proxy.url() + HTTP)) {
        untilBothAreInUse(connection);
        for (String sql : List.of("drop table t", "set a=b", "show tables")) {
          try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
          }
          assertEquals("1", value(connection, "select 1"));
        }
      }
      eventually("the session is closed", () -> handler.openSessions() == 0);
      assertEquals(Set.of("select 1"), handler.besideAClose);
    }
  }

  @Test
  void aQueryThatIsStillRunningAtItsFirstFetchGivesItsRowsOrItsFailure() throws Exception {
    Answer slow = Answer.rows(Table.counting(50)).runningFor(Duration.ofMillis(150));
    handler.on("select n", slow).on("select m", slow.thenFailing("No luck", "42000", 1));
    try (Proxy proxy = Proxy.to(server.port()).delay(FAR);
        Connection connection = connect(proxy.url() + HTTP)) {
      untilBothAreInUse(connection);
      Statement statement = connection.createStatement();
      assertEquals(50, readCounting(statement.executeQuery("select n")));
      Checks.assertSays(
          "No luck", assertThrows(SQLException.class, () -> statement.executeQuery("select m")));
    }
  }

  @Test
  void aSocketThatABalancerPassesToAnotherServerIsGivenUpAfterOneHarmlessCall() throws Exception {
    try (ScriptedServer other =
            ScriptedServer.start(ScriptedServer.Transport.HTTP, new HiveHandler());
        Proxy balancer = Proxy.to(server.port(), other.port()).delay(FAR);
        Connection connection = connect(balancer.url() + HTTP)) {
      eventually(
          "the check", () -> value(connection, "select 1").equals("1") && !other.calls().isEmpty());
      for (int round = 0; round < 5; round++) {
        assertEquals("1", value(connection, "select 1"));
      }
      assertEquals(List.of("GetInfo"), other.calls());
    }
  }

  @Test
  void aSecondSocketThatIsClosedIsNotReplacedWithoutACheck() throws Exception {
    try (ScriptedServer other =
            ScriptedServer.start(ScriptedServer.Transport.HTTP, new HiveHandler());
        Proxy balancer = Proxy.to(server.port(), server.port(), other.port()).delay(FAR);
        Connection connection = connect(balancer.url() + HTTP)) {
      untilBothAreInUse(connection);
      assertTrue(connection.isValid(0), "this waits for the last close");
      balancer.cutNewest();
      eventually(
          "the check", () -> value(connection, "select 1").equals("1") && !other.calls().isEmpty());
      for (int round = 0; round < 5; round++) {
        assertEquals("1", value(connection, "select 1"));
      }
      assertEquals(List.of("GetInfo"), other.calls());
      eventually("every operation is closed", () -> handler.openOperations() == 0);
    }
  }

  @Test
  void onASlowLinkFetchesTakeTurnsOnBothAndTheRowsKeepTheirOrder() throws Exception {
    // After a pause of the machine, a reply comes in a burst and the link seems fast.
    eventually(
        "fetches on two sockets",
        () -> {
          handler.fetchingSockets.clear();
          try (Proxy proxy = slowLink();
              Connection connection = connect(proxy.url() + HTTP + ";fetchSize=100")) {
            ResultSet rows = connection.createStatement().executeQuery("select w");
            assertEquals(WIDE_ROWS, readCounting(rows));
            return handler.fetchingSockets.size() == 2;
          }
        });
  }

  @Test
  void aReplyThatIsCutWhileTheNextIsUnderWayEndsTheResult() throws Exception {
    try (Proxy proxy = slowLink();
        Connection connection = connect(proxy.url() + HTTP + ";fetchSize=100")) {
      proxy.cutAfter(Proxy.Direction.TO_CLIENT, 1_700_000);
      ResultSet rows = connection.createStatement().executeQuery("select w");
      assertEquals(
          "08",
          assertThrows(SQLException.class, () -> readCounting(rows)).getSQLState().substring(0, 2));
    }
  }

  private Proxy slowLink() {
    Table wide = Table.of("n int", "text string");
    for (int n = 1; n <= WIDE_ROWS; n++) {
      wide.row(n, "x".repeat(1500));
    }
    handler.on("select w", Answer.rows(wide));
    return Proxy.to(server.port()).delay(FAR).throttle(16_000_000);
  }
}
