package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.OUTCOME_UNKNOWN;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.REFUSED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Gateway;
import com.gridsum.jdbc.fixtures.Gateway.Refusal;
import com.gridsum.jdbc.fixtures.Gateway.Request;
import com.gridsum.jdbc.fixtures.HttpProxyServer;
import com.gridsum.jdbc.fixtures.KnoxServer;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.tests.Checks;
import java.net.ConnectException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The HTTP transport through a real Knox. Between Knox and a real Hive, the calls are watched. */
@Tag("full")
class KnoxTest {
  private static final String WRITE = "create database if not exists default";

  private static Gateway behind;
  private static KnoxServer knox;
  private static String keys;
  private static String url;

  private int earlierRequests;

  @BeforeAll
  static void start() throws Exception {
    behind = new Gateway(Hives.bare().httpPort());
    knox =
        KnoxServer.start(
            Hives.directory(),
            "http://%s:%d/%s".formatted(Loopback.HOST, behind.port(), Gateway.PATH));
    keys = ";transportMode=http;httpPath=" + Gateway.PATH + Hives.tls();
    url = urlOf(knox.port()) + keys + Hives.ALICE;
  }

  @AfterAll
  static void stop() {
    knox.close();
    behind.close();
  }

  @BeforeEach
  void forgetEarlierTests() {
    behind.refuse(request -> null);
    earlierRequests = behind.requests().size();
  }

  private List<Request> requests() {
    return behind.requests().stream().skip(earlierRequests).toList();
  }

  private long executions() {
    return requests().stream().filter(KnoxTest::isExecution).count();
  }

  private static boolean isExecution(Request request) {
    return request.call().equals("ExecuteStatement");
  }

  @Test
  void itsPortIsOpenOnOneAddressOnly() {
    assertThrows(ConnectException.class, () -> new Socket("127.0.0.2", knox.port()).close());
  }

  @Test
  void itFetchesCancelsAndFailsOver() throws Exception {
    TransportScenario.run(Hives.bare().server(), knox.port(), keys + Hives.ALICE, "alice");
  }

  @ParameterizedTest
  @ValueSource(strings = {";cookieAuth=false", ";cookieName=KNOXSESSIONID"})
  void itWorksWithoutCookiesAndByKnoxsOwn(String cookies) throws Exception {
    assertEquals("alice", userAt(url + cookies));
  }

  @Test
  void extraHeadersReachHive() throws Exception {
    assertEquals("alice", userAt(url + ";http.header.X-Team=red;requestTrack=true"));
    for (Request request : requests()) {
      assertEquals("red", request.header("X-Team"));
      assertTrue(request.header("X-Request-ID").startsWith("HIVE_"));
    }
    assertFalse(requests().isEmpty());
  }

  @Test
  void aWrongPasswordIsTriedOnce() throws Exception {
    int before = Hives.directory().binds();
    assertRefused(
        REFUSED,
        "check the user and password",
        urlOf(knox.port()) + keys + ";user=alice;password=wrong;retries=3");
    assertEquals(before + 1, Hives.directory().binds());
    assertEquals(List.of(), requests());
  }

  @Test
  void aWrongPathAndMissingTlsAreExplained() throws Exception {
    assertRefused(NOT_CONNECTED, "set httpPath", url.replace(Gateway.PATH, "cliservice"));
    assertRefused(NOT_CONNECTED, "add ssl=true", url.replace(Hives.tls(), ""));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 403, 500, 502, 503})
  void noFailureBehindKnoxSendsAWriteAgain(int status) throws Exception {
    try (Connection connection = DriverManager.getConnection(url + ";retries=3");
        Statement statement = connection.createStatement()) {
      behind.refuse(request -> isExecution(request) ? Refusal.of(status) : null);
      assertFailure(OUTCOME_UNKNOWN, () -> statement.execute(WRITE));
      assertEquals(1, executions());

      behind.refuse(request -> null);
      assertUsable(connection);
    }
  }

  @Test
  void aWriteAndAFetchFollowAnIdleSpell() throws Exception {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      Thread.sleep(1200);
      statement.execute(WRITE);
      assertEquals(1, executions());

      ResultSet rows = statement.executeQuery("select n from " + TransportScenario.TABLE);
      assertTrue(rows.next());
      Thread.sleep(3000);
      assertEquals(TransportScenario.ROWS, Checks.readCounting(rows));
      assertNull(connection.getWarnings());
    }
  }

  @Test
  void itIsReachedThroughAnHttpProxy() throws Exception {
    try (HttpProxyServer proxy = new HttpProxyServer("pat:its-own")) {
      assertEquals("alice", userAt(url + proxy.urlKeys() + ";ProxyUID=pat;ProxyPWD=its-own"));
      assertEquals("CONNECT localhost:" + knox.port(), proxy.requests().get(0));
    }
  }
}
