package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.HTTP;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.REFUSED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.clients.WhoAmI;
import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.HttpProxyServer;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.SocksServer;
import com.gridsum.jdbc.fixtures.TwoPortHive;
import java.io.IOException;
import java.net.Authenticator;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM's SOCKS settings and the URL's HTTP proxy, before real Hives. */
class ProxiesTest {
  private static final String PROXY_PASSWORD = "p@ss/wo:rd 1";
  private static final String CREDENTIALS = "pat:" + PROXY_PASSWORD;
  private static final String PAT = ";ProxyAuth=1;ProxyUID=pat;ProxyPWD=";

  private final ProxySelector usualSelector = ProxySelector.getDefault();
  private final Authenticator usualAuthenticator = Authenticator.getDefault();

  @AfterEach
  void restore() {
    ProxySelector.setDefault(usualSelector);
    Authenticator.setDefault(usualAuthenticator);
  }

  private static int portOf(TwoPortHive hive, boolean http) {
    return http ? hive.httpPort() : hive.port();
  }

  private static String tlsKeys(boolean http) throws Exception {
    return (http ? HTTP : "") + Hives.tls() + Hives.ALICE;
  }

  private static String tlsUrl(boolean http) throws Exception {
    return TwoPortHive.urlOf(portOf(Hives.ldap(), http)) + tlsKeys(http);
  }

  private static String plainUrl(boolean http) throws Exception {
    return Loopback.url(portOf(Hives.bare(), http)) + (http ? HTTP : ";auth=noSasl") + Hives.ALICE;
  }

  /** Only for the name localhost, since the fixtures in this JVM connect by address. */
  private static void selectSocksAt(int... ports) {
    List<Proxy> proxies =
        IntStream.of(ports)
            .mapToObj(port -> new Proxy(Proxy.Type.SOCKS, Loopback.address(port)))
            .toList();
    ProxySelector.setDefault(
        new ProxySelector() {
          @Override
          public List<Proxy> select(URI uri) {
            return uri.toString().startsWith("socket://localhost:")
                ? proxies
                : List.of(Proxy.NO_PROXY);
          }

          @Override
          public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {}
        });
  }

  private static AtomicInteger answerWith(String password) {
    AtomicInteger asked = new AtomicInteger();
    Authenticator.setDefault(
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            asked.incrementAndGet();
            return getRequestingProtocol().equals("SOCKS5")
                ? new PasswordAuthentication("pat", password.toCharArray())
                : null;
          }
        });
    return asked;
  }

  private static ChildJvm through(SocksServer socks, ChildJvm jvm) {
    return jvm.flags("-DsocksProxyHost=" + Loopback.HOST, "-DsocksProxyPort=" + socks.port());
  }

  /** An empty list of exceptions is what makes the JDK send even loopback through the proxy. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-DsocksNonProxyHosts=",
        "-DsocksNonProxyHosts= -DsocksProxyVersion=4",
        "-DsocksNonProxyHosts=other|127.*"
      })
  void theSystemPropertiesRouteBothTransportsAsForApachesDriver(String flags) throws Exception {
    ChildJvm apaches =
        ChildJvm.of(WhoAmI.class)
            .classPath(Path.of("hive-jdbc-standalone.jar").toAbsolutePath())
            .flags("-XX:TieredStopAtLevel=1");
    Set<String> expected = targetsOf(apaches, flags);

    assertEquals(flags.contains("127") ? 0 : 2, expected.size(), expected::toString);
    assertEquals(expected, targetsOf(AuthenticationChecks.child(), flags));
  }

  private static Set<String> targetsOf(ChildJvm jvm, String flags) throws Exception {
    try (SocksServer socks = new SocksServer(null)) {
      String output =
          through(socks, jvm)
              .flags(flags.split(" ", -1))
              .run(plainUrl(false), plainUrl(true))
              .output();
      assertEquals(2, output.lines().filter("alice"::equals).count(), output);
      return Set.copyOf(socks.targets());
    }
  }

  @Test
  void aNameThatIsUnknownHereGoesToTheProxyWithCredentialsFromProperties() throws Exception {
    try (SocksServer socks = new SocksServer(CREDENTIALS)) {
      // A label of over 63 characters fails here without any query to a name server.
      String host = "h".repeat(64) + ".invalid";
      String output =
          through(socks, AuthenticationChecks.child())
              .flags("-Djava.net.socks.username=pat", "-Djava.net.socks.password=" + PROXY_PASSWORD)
              .run(
                  plainUrl(false).replace(Loopback.HOST, host),
                  plainUrl(true).replace(Loopback.HOST, host))
              .output();

      assertEquals(List.of("alice", "alice"), output.lines().toList());
      assertEquals(
          Set.of(
              "5 " + host + ":" + Hives.bare().port(), "5 " + host + ":" + Hives.bare().httpPort()),
          Set.copyOf(socks.targets()));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSelectorsFirstLiveProxyCarriesFetchesCancelsAndFailover(boolean http) throws Exception {
    int port = portOf(Hives.ldap(), http);
    try (SocksServer socks = new SocksServer(CREDENTIALS)) {
      selectSocksAt(Loopback.freePort(), socks.port());
      answerWith(PROXY_PASSWORD);
      TransportScenario.run(Hives.ldap().server(), port, tlsKeys(http), "alice");
      assertTrue(socks.targets().contains("5 127.0.0.1:" + port), socks.targets()::toString);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nobodyIsAskedForAPasswordThatTheProxyDoesNotWant(boolean http) throws Exception {
    String url = tlsUrl(http);
    try (SocksServer socks = new SocksServer(null)) {
      selectSocksAt(socks.port());
      AtomicInteger asked = answerWith(PROXY_PASSWORD);
      assertEquals("alice", userAt(url));
      assertEquals(0, asked.get());
      assertFalse(socks.targets().isEmpty());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWrongSocksPasswordIsTriedOnceAndADeadProxyIsNotPassedBy(boolean http) throws Exception {
    String url = tlsUrl(http);
    try (SocksServer socks = new SocksServer(CREDENTIALS)) {
      selectSocksAt(socks.port());
      answerWith("wrong");
      assertRefused(REFUSED, "java.net.Authenticator", url + ";retries=3");
      assertEquals(List.of("pat:wrong"), socks.logins());
    }
    assertRefused(NOT_CONNECTED, "the SOCKS proxy", url);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anHttpProxyTunnelsFetchesCancelsAndFailover(boolean http) throws Exception {
    int port = portOf(Hives.ldap(), http);
    try (HttpProxyServer proxy = new HttpProxyServer(CREDENTIALS)) {
      String keys = tlsKeys(http) + proxy.urlKeys() + PAT + PROXY_PASSWORD;
      TransportScenario.run(Hives.ldap().server(), port, keys, "alice");
      assertTrue(
          proxy.requests().contains("CONNECT localhost:" + port), proxy.requests()::toString);
    }
  }

  @Test
  void plainHttpIsForwardedUnlessTheHostIsOnTheIgnoreList() throws Exception {
    try (HttpProxyServer proxy = new HttpProxyServer(CREDENTIALS)) {
      String url = plainUrl(true) + proxy.urlKeys() + PAT + PROXY_PASSWORD;
      assertEquals("alice", userAt(url + ";ProxyIgnoreList=other," + Loopback.HOST));
      assertEquals(List.of(), proxy.requests());

      assertEquals("alice", userAt(url));
      assertEquals(
          "POST http://127.0.0.1:" + Hives.bare().httpPort() + "/cliservice",
          proxy.requests().get(0));
    }
  }

  @Test
  void aWrongProxyPasswordIsTriedOnceAndADeadProxyIsNotPassedBy() throws Exception {
    for (String server : List.of(plainUrl(true), tlsUrl(true), tlsUrl(false))) {
      String url;
      try (HttpProxyServer proxy = new HttpProxyServer(CREDENTIALS)) {
        url = server + proxy.urlKeys() + PAT + "hush-wrong";
        SQLException failure = assertRefused(REFUSED, "check ProxyUID", url + ";retries=3");
        assertFalse(failure.getMessage().contains("hush"));
        assertEquals(1, proxy.requests().size());
      }
      assertRefused(NOT_CONNECTED, "(ProxyHost, ProxyPort)", url);
    }
  }
}
