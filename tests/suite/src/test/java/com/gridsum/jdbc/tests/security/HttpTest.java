package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.OUTCOME_UNKNOWN;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.REFUSED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Gateway;
import com.gridsum.jdbc.fixtures.Gateway.Refusal;
import com.gridsum.jdbc.fixtures.Gateway.Request;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.tests.Background;
import com.gridsum.jdbc.tests.Checks;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The HTTP transport, as a gateway before a real Hive sees it. */
class HttpTest {
  private static final String BASIC = Gateway.basic("alice:" + Hives.PASSWORD);
  private static final String KEYS = ";transportMode=http;httpPath=" + Gateway.PATH;
  private static final String WRITE = "create database if not exists default";

  private Gateway gateway;
  private String url;

  @BeforeEach
  void start() throws Exception {
    gateway = new Gateway(Hives.bare().httpPort());
    url = urlOf(gateway.port()) + KEYS;
  }

  @AfterEach
  void stop() {
    gateway.close();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theTestServersHttpPortIsOpenOnOneAddressOnly() throws Exception {
    int port = Hives.bare().httpPort();
    new Socket(InetAddress.getLoopbackAddress(), port).close();
    assertThrows(ConnectException.class, () -> new Socket("127.0.0.2", port).close());
  }

  /** A Hive that checks nobody sets no cookie. */
  private Connection connectToAHiveWithCookies() throws Exception {
    gateway.close();
    gateway = new Gateway(Hives.kerberos().httpPort());
    return DriverManager.getConnection(urlOf(gateway.port()) + KEYS + Hives.keytabOf("alice"));
  }

  private List<String> headers(String name) {
    return gateway.requests().stream().map(request -> request.header(name)).toList();
  }

  private List<Request> executions() {
    return gateway.requests().stream().filter(HttpTest::isExecution).toList();
  }

  private static boolean isExecution(Request request) {
    return request.call().equals("ExecuteStatement");
  }

  @Test
  void aBearerTokenFetchesCancelsAndFailsOver() throws Exception {
    TransportScenario.run(Hives.bare().server(), gateway.port(), KEYS + ";jwt=carol", "carol");
    assertEquals("Bearer carol", headers("Authorization").get(0));
  }

  @Test
  void aBearerTokenMayComeFromTheEnvironment() throws Exception {
    assertEquals(
        "dave",
        AuthenticationChecks.child().variable("JWT", "dave").run(url + ";auth=jwt").output());
  }

  @Test
  void cookiesStandInForCredentials() throws Exception {
    try (Connection connection = connectToAHiveWithCookies()) {
      assertEquals("alice", userOf(connection));
    }

    List<Request> requests = gateway.requests();
    assertTrue(requests.get(0).header("Authorization").startsWith("Negotiate "));
    for (Request later : requests.subList(1, requests.size())) {
      assertNull(later.header("Authorization"));
      assertTrue(
          later.header("Cookie").matches("hive.server2.auth=.+; route=one"),
          later.header("Cookie"));
    }
  }

  @Test
  void withoutCookiesEveryRequestHasThePassword() throws Exception {
    assertEquals("alice", userAt(url + Hives.ALICE + ";cookieAuth=false"));

    assertEquals(Set.of(BASIC), Set.copyOf(headers("Authorization")));
    headers("Cookie").forEach(cookie -> assertNull(cookie));
  }

  @Test
  void extraHeadersAndCookiesGoWithEveryRequest() throws Exception {
    assertEquals(
        "alice",
        userAt(
            url + Hives.ALICE + ";http.header.X-Team=red;http.cookie.tier=gold;requestTrack=true"));

    assertEquals(Set.of("red"), Set.copyOf(headers("X-Team")));
    assertEquals(Set.of("true"), Set.copyOf(headers("X-XSRF-HEADER")));
    headers("Cookie").forEach(cookies -> assertTrue(cookies.contains("tier=gold"), cookies));
    assertEquals(gateway.requests().size(), Set.copyOf(headers("X-Request-ID")).size());
  }

  @Test
  void aCallWithAStaleCookieIsSentOnceMoreWithCredentials() throws Exception {
    try (Connection connection = connectToAHiveWithCookies()) {
      gateway.refuse(
          request ->
              isExecution(request) && request.header("Authorization") == null
                  ? Refusal.of(401)
                  : null);
      assertUsable(connection);
    }
    assertEquals(2, executions().size());
    assertNotNull(executions().get(1).header("Authorization"));
  }

  @Test
  void aSecond401IsFinal() throws Exception {
    try (Connection connection = connectToAHiveWithCookies();
        Statement statement = connection.createStatement()) {
      gateway.refuse(request -> isExecution(request) ? Refusal.of(401) : null);
      assertFailure(REFUSED, () -> statement.execute(WRITE));
    }
    assertEquals(2, executions().size());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 307, 403, 500, 502, 503})
  void noOtherFailureSendsAWriteAgain(int status) throws Exception {
    try (Connection connection = DriverManager.getConnection(url + Hives.ALICE + ";retries=3");
        Statement statement = connection.createStatement()) {
      gateway.refuse(request -> isExecution(request) ? Refusal.of(status) : null);
      assertFailure(OUTCOME_UNKNOWN, () -> statement.execute(WRITE));
      assertEquals(1, executions().size());

      gateway.refuse(request -> null);
      assertUsable(connection);
    }
  }

  private Set<Integer> sockets() {
    return gateway.requests().stream().map(Request::clientPort).collect(Collectors.toSet());
  }

  /** From now on each socket that is open closes just as a call reaches it. */
  private void closeSocketsUnderTheirNextCall() {
    Set<Integer> old = sockets();
    gateway.refuse(request -> old.contains(request.clientPort()) ? Refusal.HANG_UP : null);
  }

  @Test
  void anIdleSessionKeepsItsSocket() throws Exception {
    try (Connection connection = DriverManager.getConnection(url + Hives.ALICE)) {
      Set<Integer> before = sockets();
      // Longer than an HTTP client's pool usually keeps one, and shorter than the gateway does.
      Thread.sleep(22_000);
      assertTrue(connection.isValid(0));
      assertEquals(before, sockets());
    }
  }

  @Test
  void aWriteAndAFetchSurviveAnIdleSocketThatClosesAndAreSentOnce() throws Exception {
    try (Connection connection = DriverManager.getConnection(url + Hives.ALICE);
        Statement statement = connection.createStatement()) {
      Thread.sleep(1200);
      closeSocketsUnderTheirNextCall();
      statement.execute(WRITE);
      assertEquals(1, executions().size());

      ResultSet rows = statement.executeQuery("select n from " + TransportScenario.TABLE);
      assertTrue(rows.next());
      Thread.sleep(3000);
      closeSocketsUnderTheirNextCall();
      assertEquals(TransportScenario.ROWS, Checks.readCounting(rows));
      assertNull(connection.getWarnings());
    }
  }

  @Test
  void aCallThatChangesNothingIsSentAgainWhenItsSocketCloses() throws Exception {
    try (Connection connection = DriverManager.getConnection(url + Hives.ALICE)) {
      AtomicBoolean once = new AtomicBoolean();
      gateway.refuse(request -> once.getAndSet(true) ? null : Refusal.HANG_UP);
      assertTrue(connection.isValid(0));
      assertTrue(once.get());
    }
  }

  @Test
  void hiveItselfTakesTheProbeOfAnIdleSocketAndSocketTimeoutCountsSeconds() throws Exception {
    String keys = ";transportMode=http;httpPath=cliservice;socketTimeout=60";
    try (Proxy proxy = Proxy.to(Hives.bare().httpPort());
        Connection connection = DriverManager.getConnection(urlOf(proxy.port()) + keys)) {
      assertEquals(60_000, connection.getNetworkTimeout());
      Thread.sleep(1200);
      int before = proxy.acceptedLinks();
      for (int query = 0; query < 20; query++) {
        assertUsable(connection);
      }
      // A busy Hive seems far away, and gets a second socket.
      assertTrue(proxy.acceptedLinks() <= before + 1);
    }
  }

  @Test
  void neitherKeepAliveNorClosingRepeatsARefusedPassword() throws Exception {
    AtomicInteger refused = new AtomicInteger();
    Function<Gateway.Request, Refusal> refusing =
        request -> {
          refused.incrementAndGet();
          return Refusal.of(401);
        };
    try (Connection connection = DriverManager.getConnection(url + Hives.ALICE + ";keepAlive=1")) {
      gateway.refuse(refusing);
      Thread.sleep(3500);
      assertEquals(1, refused.get());
      gateway.refuse(request -> null);
      assertUsable(connection);
      Thread.sleep(300);
      gateway.refuse(refusing);
      Background.eventually("it is kept alive again", () -> refused.get() == 2);
    }
    Thread.sleep(500);
    assertEquals(3, refused.get(), "closing tries once");
  }

  @Test
  void hiveGzipsOnASlowLinkOnly() throws Exception {
    // A busy machine can make any link seem slow or fast for a moment.
    Background.eventually("gzip on a slow link", () -> isGzipped(16_000_000));
    Background.eventually("plain replies on a fast link", () -> !isGzipped(Long.MAX_VALUE));
  }

  @Test
  void theReplyLimitHoldsForAReplyUnpacked() throws Exception {
    String keys = ";transportMode=http;httpPath=cliservice;fetchSize=200";
    String sql =
        "select pos + 1, repeat('x', if(pos < 1000, 1000, 3000000))"
            + " from (select posexplode(split(space(1000), ' '))) t";
    try (Proxy proxy = Proxy.to(Hives.bare().httpPort()).throttle(16_000_000);
        Connection connection =
            DriverManager.getConnection(
                urlOf(proxy.port()) + keys + ";thrift.client.max.message.size=2000000")) {
      ResultSet rows = connection.createStatement().executeQuery(sql);
      assertEquals(
          "54000", assertThrows(SQLException.class, () -> Checks.readCounting(rows)).getSQLState());
    }
  }

  private static boolean isGzipped(long bitsPerSecond) throws Exception {
    String keys = ";transportMode=http;httpPath=cliservice;fetchSize=200";
    String sql =
        "select pos + 1, repeat('x', 1000) from (select posexplode(split(space(2999), ' '))) t";
    try (Proxy proxy = Proxy.to(Hives.bare().httpPort()).throttle(bitsPerSecond);
        Connection connection = DriverManager.getConnection(urlOf(proxy.port()) + keys)) {
      // Of the plain replies' 3 MB, a quarter gets through.
      proxy.cutAfter(Proxy.Direction.TO_CLIENT, 750_000);
      ResultSet rows = connection.createStatement().executeQuery(sql);
      try {
        assertEquals(3000, Checks.readCounting(rows));
        return true;
      } catch (SQLException cut) {
        assertEquals("08", cut.getSQLState().substring(0, 2));
        return false;
      }
    }
  }

  @Test
  void farFromHiveTwoSocketsGiveTheSameAnswers() throws Exception {
    String keys = ";transportMode=http;httpPath=cliservice";
    try (Proxy proxy = Proxy.to(Hives.bare().httpPort()).delay(Duration.ofMillis(12));
        Connection connection = DriverManager.getConnection(urlOf(proxy.port()) + keys)) {
      for (int round = 0; round < 8; round++) {
        assertEquals("" + round, Checks.value(connection, "select " + round));
        connection.createStatement().execute("set round=" + round);
        assertEquals("" + round, Checks.value(connection, "select ${hiveconf:round}"));
        assertEquals("round=" + round, Checks.value(connection, "set round"));
      }
      assertEquals(
          "1", Checks.value(connection, "select count(*) from (select explode(array(1))) t"));
      String failing = "select assert_true(n < 2) from (select explode(array(1, 2)) n) t";
      Checks.assertSays(
          "ASSERT_TRUE",
          assertThrows(SQLException.class, () -> Checks.column(connection, failing)));
      // Only a socket that Hive has accepted is in use, and so is missed and replaced.
      assertTrue(connection.isValid(0), "this waits for the last close");
      int links = proxy.acceptedLinks();
      proxy.cutNewest();
      Background.eventually(
          "a new second socket",
          () -> Checks.value(connection, "select 1").equals("1") && proxy.acceptedLinks() > links);
      Background.eventually("two sockets", () -> proxy.openLinks() == 2);
    }
  }

  @Test
  void aSlowGatewayThatAnswersIsWaitedFor() throws Exception {
    gateway.refuse(
        request -> {
          if (request.call().equals("OpenSession")) {
            LockSupport.parkNanos(Duration.ofSeconds(4).toNanos());
          }
          return null;
        });
    String nineMore =
        IntStream.range(0, 9)
            .mapToObj(i -> Loopback.HOST + ":" + Loopback.freePort())
            .collect(Collectors.joining(","));
    assertEquals("alice", userAt(url + Hives.ALICE + ";BACK_UP=" + nineMore));
  }

  @Test
  void setCannotSendATicketToAnotherHost() throws Exception {
    try (Connection connection = connectToAHiveWithCookies();
        Statement statement = connection.createStatement()) {
      assertSays(
          "set.allowed.hosts",
          assertFailure("HY024", () -> statement.execute("set BACK_UP=127.0.0.2")));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 290})
  void aTokenThatNoSettingHoldsIsNotEchoed(int padding, @TempDir Path folder) throws Exception {
    gateway.refuse(
        request -> {
          String token =
              Objects.requireNonNullElse(
                  request.header("X-Hive-Delegation-Token"), request.header("Authorization"));
          String echo = token + " (" + token.substring(0, token.length() - 5) + "...)";
          return new Refusal(401, Map.of(), "-".repeat(padding) + echo);
        });
    // One token named "hive": an identifier, a password, a kind and no service.
    String token = "\017some-identifier\015some-password\004kind\0";
    Path file = Files.writeString(folder.resolve("tokens"), "HDTS\0\001\004hive" + token + "\0");
    String output =
        AuthenticationChecks.child()
            .variable("JWT", "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhbmEifQ.signature")
            .variable("HADOOP_TOKEN_FILE_LOCATION", file.toString())
            .run(url + ";auth=jwt", url + ";auth=delegationToken", url + Hives.ALICE)
            .output();

    assertEquals(
        3, output.lines().filter(line -> line.matches("28000 .*401.*\\*{3}.*")).count(), output);
    for (String start : List.of("eyJ", "D3Nv", "YWx")) {
      assertFalse(output.contains(start), output);
    }
  }

  @Test
  void aGatewayThatHasLostItsServerIsLeftForTheBackup() throws Exception {
    try (Gateway backup = new Gateway(Hives.bare().httpPort());
        Connection connection =
            DriverManager.getConnection(
                url + Hives.ALICE + ";BACK_UP=localhost:" + backup.port())) {
      gateway.refuse(request -> Refusal.of(503));
      assertFailure(Checks.READ_CUT, () -> userOf(connection));

      assertEquals("alice", userOf(connection));
      assertSays("Reconnected to localhost:" + backup.port(), connection.getWarnings());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 307, 308})
  void aRedirectIsReportedAndNotFollowed(int status) throws Exception {
    try (Proxy elsewhere = Proxy.to(Hives.bare().httpPort())) {
      String place = "http://" + Loopback.HOST + ":" + elsewhere.port() + "/cliservice";
      gateway.refuse(request -> new Refusal(status, Map.of("Location", place)));

      assertRefused(NOT_CONNECTED, "name " + place, url + Hives.ALICE);
      assertEquals(0, elsewhere.acceptedLinks());
    }
  }
}
