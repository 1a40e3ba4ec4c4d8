package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.HTTP;
import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.REFUSED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.FormBrowser;
import com.gridsum.jdbc.fixtures.FormBrowser.Form;
import com.gridsum.jdbc.fixtures.Gateway;
import com.gridsum.jdbc.fixtures.Gateway.Refusal;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.IdentityProvider;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.tests.Background;
import com.zaxxer.hikari.HikariDataSource;
import java.awt.GraphicsEnvironment;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** auth=browser on a real Hive with SAML. With no desktop, the test goes to the address shown. */
class SingleSignOnTest {
  private static final Pattern PROMPT =
      Pattern.compile("To authenticate, .*127.0.0.1:(\\d+): (\\S+)\\R");

  private static IdentityProvider provider;
  private static HiveServer hive;
  private static FormBrowser browser;

  private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
  private final PrintStream usualErrors = System.err;

  /** The driver shares a sign-on by address, so each test has an address of its own. */
  private Proxy front;

  private String url;

  @BeforeAll
  static void startServers() throws Exception {
    System.setProperty("java.awt.headless", "true");
    assertTrue(GraphicsEnvironment.isHeadless(), "A real browser would open");
    provider = new IdentityProvider();
    hive = HiveServer.startWithSaml(provider);
    browser = new FormBrowser();
  }

  @AfterAll
  static void stopServers() {
    hive.close();
    provider.close();
  }

  @BeforeEach
  void watch() throws Exception {
    front = Proxy.to(hive.port());
    url = urlOf(front.port()) + HTTP + Hives.tls() + ";auth=browser";
    System.setErr(new PrintStream(shown, true, UTF_8));
  }

  @AfterEach
  void stopWatching() {
    System.setErr(usualErrors);
    front.close();
  }

  private List<MatchResult> prompts() {
    return PROMPT.matcher(shown.toString(UTF_8)).results().toList();
  }

  private MatchResult prompt(int number) throws Exception {
    eventually("prompt " + number + " is shown", () -> prompts().size() >= number);
    return prompts().get(number - 1);
  }

  private Form formFor(int prompt, String user) throws Exception {
    return browser.authenticate(prompt(prompt).group(2), user);
  }

  private void authenticate(int prompt, String user) throws Exception {
    assertEquals(200, browser.submit(formFor(prompt, user)).statusCode());
  }

  private List<Background<String>> tenAtOnce() {
    return Stream.generate(() -> Background.start(() -> userAt(url))).limit(10).toList();
  }

  @Test
  void tenConnectionsAtOnceAndAPoolAfterThemAuthenticateOnce() throws Exception {
    List<Background<String>> users = tenAtOnce();
    authenticate(1, "alice");
    for (Background<String> user : users) {
      assertEquals("alice", user.result());
    }

    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(url);
      List<Connection> borrowed = new ArrayList<>();
      while (borrowed.size() < 10) {
        borrowed.add(pool.getConnection());
      }
      for (Connection connection : borrowed) {
        assertEquals("alice", userOf(connection));
        connection.close();
      }
    }
    assertEquals(1, prompts().size());
  }

  @Test
  void aRefusalEndsAllWhoWaitedAndALaterConnectionAsksAgain() throws Exception {
    List<Background<String>> users = tenAtOnce();
    for (Background<String> user : users) {
      eventually("it waits", user::isInDriver);
    }
    Form refusal = formFor(1, IdentityProvider.IMPOSTOR);
    Thread.sleep(1000);
    browser.submit(refusal);
    for (Background<String> user : users) {
      assertSays("assertion could not be validated", user.failure(REFUSED));
    }
    assertEquals(1, prompts().size());

    Background<String> later = Background.start(() -> userAt(url));
    authenticate(2, "bob");
    assertEquals("bob", later.result());
  }

  @ParameterizedTest
  @ValueSource(strings = {";user=bob", ";AllowSelfSignedCerts=1"})
  void anotherUserOrLessProtectionDoesNotGetTheCookie(String keys) throws Exception {
    Background<String> first = Background.start(() -> userAt(url));
    authenticate(1, "alice");
    assertEquals("alice", first.result());

    Background<String> second = Background.start(() -> userAt(url + keys));
    authenticate(2, "bob");
    assertEquals("bob", second.result());
    assertEquals("alice", userAt(url));
  }

  @Test
  void aCookieThatHiveNoLongerTakesLeadsBackToTheBrowser() throws Exception {
    Background<Connection> opening = Background.start(() -> DriverManager.getConnection(url));
    authenticate(1, "alice");
    opening.result().close();

    // A cookie of the URL's replaces the one that Hive gave, so each call finds its own stale.
    Background<String> stale =
        Background.start(
            () -> userAt(url + ";http.cookie.hive.server2.auth=stale;browserResponseTimeout=5"));
    authenticate(2, "alice");
    prompt(3);
    assertSays("did not answer", stale.failure(REFUSED));
  }

  @Test
  void whatIsNotTheAnswerIsTurnedAwayAndTheWaitGoesOn() throws Exception {
    int port = Loopback.freePort();
    Background<String> user = Background.start(() -> userAt(url + ";browserResponsePort=" + port));
    Form answer = formFor(1, "alice");
    URI callback = answer.action();
    assertEquals(port, callback.getPort());

    try (Socket spare = Loopback.connect(port)) {
      String anotherAttempts = Base64.getEncoder().encodeToString("u=bob;rs=other".getBytes(UTF_8));
      for (Form other :
          List.of(
              new Form(callback, Map.of("status", "true", "token", anotherAttempts)),
              new Form(callback, Map.of("status", "true", "token", "two\r\nlines")),
              new Form(callback, Map.of("status", "true")))) {
        assertEquals(400, browser.submit(other).statusCode());
      }
      assertEquals(400, browser.get(callback.resolve("/favicon.ico")).statusCode());

      assertEquals(200, browser.submit(answer).statusCode());
      assertEquals("alice", user.result());
      assertEquals(-1, spare.getInputStream().read());
    }
    assertThrows(ConnectException.class, () -> Loopback.connect(port).close());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theCallbackListensOnOneAddressAndAnInterruptClosesIt() throws Exception {
    Background<String> user = Background.start(() -> userAt(url));
    int port = Integer.parseInt(prompt(1).group(1));
    Loopback.connect(port).close();
    assertThrows(ConnectException.class, () -> new Socket("127.0.0.2", port).close());
    assertRefused(
        NOT_CONNECTED, "browserResponsePort", url + ";user=b;browserResponsePort=" + port);

    user.interrupt();
    user.failure();
    eventually(
        "the port closes",
        () -> {
          try (Socket open = Loopback.connect(port)) {
            return !open.isConnected();
          } catch (ConnectException closed) {
            return true;
          }
        });
  }

  @Test
  void onlyTheBrowsersOwnTimeoutBoundsTheUser() throws Exception {
    assertRefused(REFUSED, "browserResponseTimeout", url + ";browserResponseTimeout=1");

    DriverManager.setLoginTimeout(1);
    try {
      Background<Connection> opening =
          Background.start(() -> DriverManager.getConnection(url + ";socketTimeout=3"));
      prompt(2);
      Thread.sleep(3500);
      authenticate(2, "alice");
      try (Connection connection = opening.result()) {
        assertTrue(connection.isValid(0));
      }
    } finally {
      DriverManager.setLoginTimeout(0);
    }
  }

  @Test
  void neitherTheTokenNorTheCookieIsShown() throws Exception {
    SecretWatcher watcher = new SecretWatcher();
    Background<Void> using =
        Background.start(
            () -> {
              watcher.use(url, new Properties());
              return null;
            });
    Form answer = formFor(1, "alice");
    String page = browser.submit(answer).body();
    using.result();
    watcher.close();

    String token = answer.fields().get("token");
    assertTrue(watcher.saw(SecretWatcher.CONNECTED));
    assertEquals(List.of(), watcher.textsWithAnyOf(List.of(token, "cu=alice")));
    assertFalse((page + shown.toString(UTF_8)).contains(token));
  }

  @Test
  void aTokenThatHiveRefusesIsNotQuoted() throws Exception {
    Background<String> user = Background.start(() -> userAt(url));
    String token = Base64.getEncoder().encodeToString("not from this Hive".getBytes(UTF_8));
    browser.submit(
        new Form(formFor(1, "alice").action(), Map.of("status", "true", "token", token)));

    SQLException failure = user.failure(REFUSED);
    assertSays("refused the token", failure);
    assertFalse(failure.getMessage().contains(token));
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://localhost/sso", "file:///no-such-program", "/sso"})
  void noAddressButHttpsIsOpenedOrShown(String address) throws Exception {
    try (Gateway gateway = new Gateway(Loopback.freePort())) {
      gateway.refuse(
          request ->
              new Refusal(302, Map.of("Location", address, "X-Hive-Client-Identifier", "id")));
      String keys = ";transportMode=http;auth=browser;browserDisableSslCheck=true;httpPath=";
      assertRefused(REFUSED, "opens no other", urlOf(gateway.port()) + keys + Gateway.PATH);
    }
    assertEquals(List.of(), prompts());
  }
}
