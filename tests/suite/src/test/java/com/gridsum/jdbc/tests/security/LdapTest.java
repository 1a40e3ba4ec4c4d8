package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.HTTP;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.REFUSED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.TwoPortHive;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A real Hive that checks passwords in a real directory, under TLS. */
class LdapTest {
  private static TwoPortHive hive;
  private static List<String> urls;

  @BeforeAll
  static void start() throws Exception {
    hive = Hives.ldap();
    urls = List.of(hive.url() + Hives.tls(), hive.httpUrl() + Hives.tls());
  }

  @Test
  void aProxyUserFetchesCancelsAndFailsOver() throws Exception {
    TransportScenario.run(
        hive.server(),
        hive.port(),
        Hives.tls() + Hives.ALICE + ";hive.server2.proxy.user=carol",
        "carol");
  }

  @Test
  void httpsFetchesCancelsAndFailsOver() throws Exception {
    TransportScenario.run(
        hive.server(), hive.httpPort(), HTTP + Hives.tls() + Hives.ALICE, "alice");
  }

  @Test
  void thePasswordMayComeAsAnArgument() throws Exception {
    for (String url : urls) {
      try (Connection connection = DriverManager.getConnection(url, "bob", "builder")) {
        assertEquals("bob", userOf(connection));
      }
    }
  }

  @Test
  void aWrongPasswordIsTriedOnceWhateverTheRetriesAndBackups() throws Exception {
    for (String url : urls) {
      int port = url.contains(HTTP) ? hive.httpPort() : hive.port();
      try (Proxy backup = Proxy.to(port)) {
        int binds = Hives.directory().binds();
        String keys =
            ";user=bob;password=%s;retries=3;BACK_UP=localhost:%d"
                .formatted(Hives.PASSWORD, backup.port());
        assertRefused(REFUSED, "check the user and password", url + keys);
        assertEquals(binds + 1, Hives.directory().binds());
      }
    }
  }

  @Test
  void overHttpTheCookieSparesTheDirectory() throws Exception {
    int binds = Hives.directory().binds();
    assertEquals("alice", userAt(hive.httpUrl() + Hives.tls() + Hives.ALICE));
    assertEquals(binds + 1, Hives.directory().binds());
  }

  @Test
  void anEmptyPasswordIsNoWayIn() {
    for (String url : urls) {
      assertRefused(REFUSED, "check the user and password", url + ";user=bob;password=");
    }
  }

  @Test
  void aUserActsOnlyForThoseThatTheServerAllows() throws Exception {
    for (String url : urls) {
      assertEquals("carol", userAt(url + Hives.ALICE + ";DelegationUID=carol"));
      SQLException failure =
          assertThrows(
              SQLException.class,
              () -> userAt(url + ";user=bob;password=builder;hive.server2.proxy.user=carol"));
      assertSays("proxy privilege of bob for carol", failure);
    }
  }
}
