package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.value;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Authority;
import com.gridsum.jdbc.fixtures.Authority.Holder;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Kdc;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.TlsFront;
import com.gridsum.jdbc.fixtures.TwoPortHive;
import com.gridsum.jdbc.fixtures.ZooKeeper;
import com.gridsum.jdbc.tests.Checks;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real servers that register in a real ZooKeeper. */
class ZooKeeperTest {
  private static ZooKeeper zooKeeper;

  @BeforeAll
  static void start() throws Exception {
    zooKeeper = ZooKeeper.start();
  }

  @AfterAll
  static void stop() {
    zooKeeper.close();
  }

  private static Map<String, String> registering(Map<String, String> more) {
    Map<String, String> settings = new HashMap<>(more);
    settings.put("hive.server2.support.dynamic.service.discovery", "true");
    settings.put("hive.zookeeper.quorum", zooKeeper.address());
    return settings;
  }

  private static String url(String mode) {
    return "jdbc:hive2://%s:%d,%s/;serviceDiscoveryMode=%s"
        .formatted(Loopback.HOST, Loopback.freePort(), zooKeeper.address(), mode);
  }

  private static int serverOf(Connection connection) throws SQLException {
    return Integer.parseInt(value(connection, "select ${hiveconf:hive.server2.thrift.port}"));
  }

  /** 0 until a server has registered. */
  private static int serverAt(String url) throws Exception {
    try (Connection connection = DriverManager.getConnection(url)) {
      return serverOf(connection);
    } catch (SQLException failure) {
      assertSays("lists no server", failure);
      Thread.sleep(200);
      return 0;
    }
  }

  @Test
  void bothServersAreUsedAndOneThatDiesIsSkipped() throws Exception {
    String url = url("zooKeeper");
    try (TwoPortHive doomed = TwoPortHive.start(registering(Map.of()));
        HiveServer survivor =
            HiveServer.start(
                registering(Map.of("hive.server2.zookeeper.publish.configs", "false")))) {
      Set<Integer> seen = new HashSet<>();
      eventually(
          "both servers are used",
          () ->
              seen.add(serverAt(url)) && seen.containsAll(Set.of(doomed.port(), survivor.port())));
      // Only the first server has an HTTP port, and has published it with its path.
      assertEquals(doomed.port(), serverAt(url + ";transportMode=http"));
      assertTrue(
          seen.contains(
              serverAt("jdbc:hive2://zk=" + zooKeeper.address() + "/hiveserver2;AuthMech=2")));
      Checks.createCountingTable(survivor, TransportScenario.TABLE, TransportScenario.ROWS);

      try (Connection connection = connectionTo(doomed.port(), url)) {
        doomed.server().kill();
        TransportScenario.awaitLoss(connection);
        assertEquals(survivor.port(), serverOf(connection));
        TransportScenario.fetchInBulk(connection);
        TransportScenario.cancel(survivor, connection);
      }

      // The dead server stays listed, and when the other dies too, both are named.
      assertEquals(survivor.port(), serverAt(url));
      survivor.kill();
      assertSays(":" + survivor.port(), assertRefused(NOT_CONNECTED, ":" + doomed.port(), url));
    }
  }

  private static Connection connectionTo(int port, String url) throws SQLException {
    while (true) {
      Connection connection = DriverManager.getConnection(url);
      if (serverOf(connection) == port) {
        return connection;
      }
      connection.close();
    }
  }

  @Test
  void theActiveServerIsUsedAndThePassiveOneTakesOver() throws Exception {
    String url = url("zooKeeperHA");
    // A short session ends the dead leader's term soon.
    Map<String, String> settings =
        registering(
            Map.of(
                "hive.server2.active.passive.ha.enable",
                "true",
                "hive.zookeeper.session.timeout",
                "6s"));
    try (HiveServer active = HiveServer.start(settings)) {
      eventually("a server is active", () -> serverAt(url) == active.port());
      try (HiveServer passive = HiveServer.start(settings);
          Connection connection = DriverManager.getConnection(url)) {
        eventually("the second has registered", () -> passive.log().contains("HS2 HA"));
        for (int i = 0; i < 5; i++) {
          assertEquals(active.port(), serverAt(url));
        }
        active.kill();
        TransportScenario.awaitLoss(connection);

        assertEquals(passive.port(), serverOf(connection));
      }
    }
  }

  @Test
  @Tag("full")
  void aServersPrincipalAndTlsAreTakenFromItsNode() throws Exception {
    Kdc kdc = Kdc.shared();
    Map<String, String> settings = registering(kdc.hiveSettings("auth-int"));
    settings.putAll(Authority.shared().hiveSettings());
    settings.put("hive.server2.thrift.bind.host", "localhost");
    settings.put("hive.server2.zookeeper.namespace", "secured");
    settings.put("hive.zookeeper.kerberos.enabled", "false");
    String url =
        url("zooKeeper")
            + ";zooKeeperNamespace=secured"
            + kdc.keytabKeys("bob")
            + Hives.tls().replace(";ssl=true", "");
    try (TwoPortHive hive = TwoPortHive.start(settings, kdc.jvmFlag())) {
      eventually("it has registered", () -> serverAt(url) == hive.port());
      assertEquals("bob", userAt(url));
      assertEquals("bob", userAt(url + ";transportMode=http"));
    }
  }

  @Test
  void zooKeeperItselfMayBeBehindTwoWayTls() throws Exception {
    Authority authority = Authority.shared();
    try (TlsFront front = new TlsFront(zooKeeper.port(), Holder.SERVER, "TLSv1.3")) {
      String url =
          urlOf(front.port())
              + ";serviceDiscoveryMode=zooKeeper;zooKeeperNamespace=no;zooKeeperSSLEnable=true";
      assertRefused(NOT_CONNECTED, "not trusted", url);
      String stores =
          ";zooKeeperTruststoreLocation=%s;zooKeeperKeystoreLocation=%s;zooKeeperKeystorePassword=%s"
              .formatted(
                  authority.trustStore("JKS"),
                  authority.keyStore(Holder.EC_CLIENT, "JKS"),
                  Authority.PASSWORD);
      // Only ZooKeeper's own answer can tell that the namespace is empty.
      assertRefused(NOT_CONNECTED, "lists no server", url + stores);
      assertEquals(Set.of("CN=EC_CLIENT"), front.clients());
    }
  }

  @Test
  void anEmptyNamespaceAndAMissingZooKeeperAreNamed() {
    for (String mode : List.of("zooKeeper", "zooKeeperHA")) {
      assertRefused(
          NOT_CONNECTED, "check zooKeeperNamespace", url(mode) + ";zooKeeperNamespace=no");
    }
    assertRefused(
        NOT_CONNECTED,
        "ZooKeeper cannot be read",
        Loopback.url(Loopback.freePort()) + ";serviceDiscoveryMode=zooKeeper");
  }
}
