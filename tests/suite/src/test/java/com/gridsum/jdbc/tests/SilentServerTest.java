package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that promises an end may hang when the server says nothing. */
class SilentServerTest {
  private static final Answer ENDLESS =
      Answer.rows(Table.counting(1)).runningFor(Duration.ofHours(1));

  private final HiveHandler handler = new HiveHandler().on("select endless", ENDLESS);
  private final ScriptedServer server = ScriptedServer.start(handler);
  private final Proxy proxy = Proxy.to(server.port());
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void open() throws SQLException {
    connection = connect(proxy.url());
    statement = connection.createStatement();
  }

  @AfterEach
  void close() throws SQLException {
    DriverManager.setLoginTimeout(0);
    connection.abort(Runnable::run);
    proxy.close();
    server.close();
  }

  private Background<Boolean> unanswered() throws Exception {
    proxy.silence();
    Background<Boolean> query = Background.start(() -> statement.execute("select endless"));
    eventually("the query is sent", () -> proxy.calls().contains("ExecuteStatement"));
    return query;
  }

  /** The handle that comes late is cancelled and closed ahead of the next statement. */
  private void assertRecovers() throws Exception {
    proxy.resume();
    assertUsable(connection);
    List<String> calls = server.calls();
    assertTrue(
        calls
            .subList(0, calls.lastIndexOf("ExecuteStatement"))
            .containsAll(List.of("CancelOperation", "CloseOperation")),
        calls::toString);
    eventually("all operations are closed", () -> handler.openOperations() == 0);
  }

  @Test
  void cancelReturns() throws Exception {
    Background<Boolean> query = unanswered();
    statement.cancel();
    query.failure(Checks.CANCELLED);
    assertRecovers();
  }

  @Test
  void theDriverEnforcesTheQueryTimeoutItself() throws Exception {
    statement.setQueryTimeout(1);
    assertSays("Query timed out after 1 seconds", unanswered().failure(Checks.TIMED_OUT));
    assertRecovers();
    assertEquals(1, server.requests(TExecuteStatementReq.class).get(0).getQueryTimeout());
  }

  @Test
  void anInterruptReturns() throws Exception {
    Background<Boolean> query = unanswered();
    query.interrupt();
    query.failure(Checks.INTERRUPTED);
    assertRecovers();
  }

  @Test
  void aStatementThatIsStoppedWhileItQueuesIsNeverSent() throws Exception {
    Background<Boolean> first = unanswered();
    Statement second = connection.createStatement();
    second.setQueryTimeout(1);
    SQLException failure = assertFailure(Checks.TIMED_OUT, () -> second.execute("drop table t"));
    assertFalse(failure.getMessage().contains("unknown"), failure.getMessage());

    statement.cancel();
    first.failure(Checks.CANCELLED);
    assertRecovers();
    assertEquals(2, count(server.calls(), "ExecuteStatement"));
  }

  @ParameterizedTest
  @ValueSource(strings = {Checks.CANCELLED, Checks.INTERRUPTED, Checks.TIMED_OUT})
  void aReaderThatWaitsForRowsCanBeStopped(String state) throws Exception {
    StallingFetches fetches = new StallingFetches();
    try (ScriptedServer stalling = ScriptedServer.start(fetches);
        Connection stalled = connect(stalling.url());
        Statement reading = stalled.createStatement()) {
      reading.setQueryTimeout(state.equals(Checks.TIMED_OUT) ? 2 : 0);
      Background<Integer> reader =
          Background.start(() -> readCounting(reading.executeQuery("select n")));
      eventually("the server stalls", fetches::isStalled);
      if (state.equals(Checks.CANCELLED)) {
        reading.cancel();
      } else if (state.equals(Checks.INTERRUPTED)) {
        reader.interrupt();
      }

      reader.failure(state);
      fetches.resume();
      assertUsable(stalled);
    }
  }

  @Test
  void closeGivesUpAndDropsTheSocket() throws Exception {
    Background<Boolean> query = unanswered();
    Background.start(
            () -> {
              connection.close();
              return null;
            })
        .result();

    assertSays("clos", query.failure());
    eventually("the socket is dropped", () -> proxy.openLinks() == 0);
  }

  @Test
  void abortDropsTheSocketAndFreesEveryWaiter() throws Exception {
    Background<Boolean> query = unanswered();
    Background<Boolean> check = Background.start(() -> connection.isValid(0));
    eventually("the check waits", check::isInDriver);
    connection.abort(Runnable::run);

    assertTrue(connection.isClosed());
    assertSays("clos", query.failure());
    assertFalse(check.result());
    eventually("the socket is dropped", () -> proxy.openLinks() == 0);
  }

  @Test
  void isValidKeepsItsTimeoutAndHarmsNothing() throws SQLException {
    proxy.silence();
    assertFalse(connection.isValid(1));
    proxy.resume();
    assertTrue(connection.isValid(0));
    assertUsable(connection);
  }

  @Test
  void theNetworkTimeoutBreaksTheConnection() throws Exception {
    connection.setNetworkTimeout(Runnable::run, 200);
    assertEquals(200, connection.getNetworkTimeout());

    assertSays("network timeout", unanswered().failure(Checks.READ_CUT));
    proxy.resume();
    assertFalse(connection.isValid(0));
  }

  @Test
  void neitherIdlenessNorALongQueryCountsAgainstLoginAndNetworkTimeouts() throws Exception {
    handler.on("select slow", Answer.rows(Table.counting(1)).runningFor(Duration.ofMillis(2200)));
    String url = server.url() + ";loginTimeout=2;socketTimeout=2000";
    try (Connection idle = connect(url);
        Connection busy = connect(url)) {
      assertEquals("1", value(busy, "select slow"));
      assertUsable(idle);
    }
  }

  @Test
  void theLoginTimeoutEndsConnecting() {
    proxy.silence();
    Background<Connection> byUrl = Background.start(() -> connect(proxy.url() + ";loginTimeout=1"));
    assertInstanceOf(SQLTimeoutException.class, byUrl.failure(Checks.NOT_CONNECTED));

    DriverManager.setLoginTimeout(1);
    Background<Connection> byJdbc =
        Background.start(() -> DriverManager.getConnection(proxy.url()));
    assertSays("login timeout of 1 seconds", byJdbc.failure(Checks.NOT_CONNECTED));
  }

  @Test
  void anInterruptEndsConnectingAndLeavesNoSocket() throws Exception {
    proxy.silence();
    Background<Connection> connecting = Background.start(() -> connect(proxy.url()));
    eventually("it has connected", () -> proxy.openLinks() == 2);
    connecting.interrupt();

    connecting.failure(Checks.INTERRUPTED);
    eventually("its socket is dropped", () -> proxy.openLinks() == 1);
  }

  @Test
  void aCancelThatIsStuckBehindAStatusCallGoesOnASecondSocket() throws Exception {
    HiveHandler holding =
        new HiveHandler() {
          @Override
          public TGetOperationStatusResp getOperationStatus(TGetOperationStatusReq request)
              throws TException {
            operation(request.getOperationHandle()).awaitState(Duration.ofHours(1));
            return super.getOperationStatus(request);
          }
        }.on("select endless", ENDLESS);
    try (ScriptedServer stuck = ScriptedServer.start(holding);
        Connection held = connect(stuck.url());
        Statement waiting = held.createStatement()) {
      Background<Boolean> query = Background.start(() -> waiting.execute("select endless"));
      eventually("the status is asked for", () -> stuck.calls().contains("GetOperationStatus"));
      waiting.cancel();

      query.failure(Checks.CANCELLED);
      assertUsable(held);
      assertEquals(2, stuck.acceptedConnections());
      assertEquals(1, count(stuck.calls(), "OpenSession"));
      eventually("the second socket is closed", () -> stuck.openConnections() == 1);
    }
  }
}
