package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.HTTP;
import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.value;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.REFUSED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.clients.PartitionJob;
import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.Jdks;
import com.gridsum.jdbc.fixtures.Kdc;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.TwoPortHive;
import com.gridsum.jdbc.tests.DriverJar;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.security.URIParameter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import javax.security.auth.Subject;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import org.apache.hive.jdbc.HiveConnection;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real Hive that asks for Kerberos, and a real KDC. */
class KerberosTest {
  private static Kdc kdc;
  private static TwoPortHive hive;
  private static String alice;

  @BeforeAll
  static void start() throws Exception {
    kdc = Kdc.shared();
    hive = Hives.kerberos();
    alice = Hives.keytabOf("alice");
  }

  @Test
  void anEncryptedLinkFetchesCancelsAndFailsOver() throws Exception {
    TransportScenario.run(hive.server(), hive.port(), alice + ";saslQop=auth-conf", "alice");
  }

  @Tag("full")
  @ParameterizedTest
  @ValueSource(strings = {"auth", "auth-int"})
  void theWeakerProtectionsWorkButNeverStandInForAStrongerOne(String protection) throws Exception {
    try (TwoPortHive weaker = Hives.startKerberos(protection)) {
      TransportScenario.run(weaker.server(), weaker.port(), alice, "alice");
      assertEquals("alice", userAt(weaker.url() + alice + ";saslQop=" + protection));
      assertRefused(REFUSED, "saslQop", weaker.url() + alice + ";saslQop=auth-conf");
    }
  }

  @Test
  void aProtectionThatTheServerLacksIsNamed() {
    assertRefused(REFUSED, "saslQop", hive.url() + alice + ";saslQop=auth");
  }

  @Test
  void aLongStatementIsEncryptedWhole() throws Exception {
    try (Connection connection = DriverManager.getConnection(hive.url() + alice)) {
      assertEquals("200000", value(connection, "select length('" + "x".repeat(200_000) + "')"));
    }
  }

  @Test
  void spnegoFetchesCancelsAndFailsOver() throws Exception {
    TransportScenario.run(hive.server(), hive.httpPort(), HTTP + alice, "alice");
  }

  @Test
  void spnegoWorksForTheHttpPrincipalAndWithoutCookies() throws Exception {
    String keys = ";principal=HTTP/_HOST;cookieAuth=false" + kdc.keytabKeys("bob");
    assertEquals("bob", userAt(hive.httpUrl() + keys));
  }

  @Test
  void twoKeytabsAreTwoUsersInOneJvm() throws Exception {
    try (Connection first = DriverManager.getConnection(hive.url() + alice);
        Connection second = DriverManager.getConnection(hive.url() + Hives.keytabOf("bob"))) {
      assertEquals(List.of("alice", "bob"), List.of(userOf(first), userOf(second)));
    }
  }

  @Test
  void hostStandsForTheCanonicalNameUnlessThatIsTurnedOff() throws Exception {
    String byAddress = Loopback.url(hive.port()) + alice;
    assertEquals("alice", userAt(byAddress));
    assertRefused(
        NOT_CONNECTED,
        "does not know the server hive/127.0.0.1",
        byAddress + ";kerberosEnableCanonicalHostnameCheck=false");
  }

  @Test
  void aPrincipalThatNamesTheOldHostIsRewrittenForTheBackup() throws Exception {
    // The KDC does not know this principal, so only the rewritten one can work.
    String keys = ";principal=hive/127.0.0.1@" + Kdc.REALM + kdc.keytabKeys("alice");
    assertRefused(NOT_CONNECTED, "does not know the server", Loopback.url(hive.port()) + keys);
    assertEquals(
        "alice",
        userAt(Loopback.url(Loopback.freePort()) + keys + ";BACK_UP=localhost:" + hive.port()));
  }

  @Test
  void aKeytabReconnectsAfterItsTicketHasExpiredWhereACacheCannot() throws Exception {
    Duration life = Duration.ofSeconds(8);
    try (Proxy proxy = Proxy.to(hive.port())) {
      String url = urlOf(proxy.port());
      try (Connection keytab =
          kdc.withTicketsFor(life, () -> DriverManager.getConnection(url + alice))) {
        Path cache = kdc.withTicketsFor(life, () -> kdc.ticketCache("dave"));
        Thread.sleep(life.plusSeconds(1).toMillis());
        proxy.cut();
        TransportScenario.awaitLoss(keytab);

        assertEquals("alice", userOf(keytab));
        assertRefused(
            REFUSED, "kinit", url + Hives.PRINCIPAL + ";kyuubiClientTicketCache=" + cache);
      }
    }
  }

  /** Each of Hive's two ports knows only the tokens that it has issued itself. */
  @ParameterizedTest
  @ValueSource(strings = {"", HTTP})
  void aDelegationTokenIsIssuedRenewedUsedAndCancelled(String transport) throws Exception {
    int port = transport.isEmpty() ? hive.port() : hive.httpPort();
    try (HiveConnection owner =
        (HiveConnection) DriverManager.getConnection(urlOf(port) + transport + alice)) {
      String token = owner.getDelegationToken("alice", "hive");
      owner.renewDelegationToken(token);
      String keys = transport + ";auth=delegationToken;DelegationToken=" + token;
      TransportScenario.run(hive.server(), port, keys, "alice");

      owner.cancelDelegationToken(token);
      assertFalse(
          assertRefused(REFUSED, "get a new one", urlOf(port) + keys).getMessage().contains(token));
      SQLException late = assertThrows(SQLException.class, () -> owner.renewDelegationToken(token));
      assertFalse(late.getMessage().contains(token));
    }
  }

  @Test
  @SuppressWarnings("removal") // Java 17 has nothing in place of doAs.
  void aReconnectOutsideDoAsKeepsTheSubjectThatConnected() throws Exception {
    Configuration jaas =
        Configuration.getInstance("JavaLoginConfig", new URIParameter(kdc.jaasFile("bob").toUri()));
    LoginContext login = new LoginContext("Client", null, null, jaas);
    login.login();
    try (Proxy proxy = Proxy.to(hive.port())) {
      PrivilegedExceptionAction<Connection> open =
          () -> DriverManager.getConnection(urlOf(proxy.port()) + Hives.PRINCIPAL);
      try (Connection connection = Subject.doAs(login.getSubject(), open)) {
        proxy.cut();
        TransportScenario.awaitLoss(connection);
        assertEquals("bob", userOf(connection));
      }
    }
  }

  @Test
  void theSubjectTheCacheAndJaasEachGiveTheirUser() throws Exception {
    assertEverySourceWorks(AuthenticationChecks.child());
  }

  @Test
  @Tag("full")
  void theyDoOnJava8() throws Exception {
    assertEverySourceWorks(AuthenticationChecks.child().java(Jdks.java8()));
    assertHadoopWorks(partitionJob().java(Jdks.java8()));
  }

  @Test
  @Tag("full")
  void theyDoOnJava25EvenBesideAHadoopThatCannotRunThere() throws Exception {
    assertEverySourceWorks(
        AuthenticationChecks.child().java(Jdks.java25()).classPath(ChildJvm.jarsOf("hadoop-3.4")));
  }

  private static void assertEverySourceWorks(ChildJvm jvm) throws Exception {
    String binary = hive.url() + Hives.PRINCIPAL;
    String http = hive.httpUrl() + Hives.PRINCIPAL;
    String users =
        jvm.flags(kdc.jvmFlag(), "-Djava.security.auth.login.config=" + kdc.jaasFile("bob"))
            .variable("KRB5CCNAME", "FILE:" + kdc.ticketCache("carol"))
            .run(
                binary,
                http,
                hive.url() + alice,
                binary + ";kyuubiClientTicketCache=" + kdc.ticketCache("erin"),
                hive.url() + ";AuthMech=1;KrbServiceName=hive;KrbAuthType=1",
                "jaas",
                binary,
                http + ";kerberosAuthType=fromSubject",
                binary + ";kerberosAuthType=fromTicketCache")
            .output();
    assertEquals("carol carol alice erin bob bob bob carol", users.replace('\n', ' '));
  }

  @Test
  void aJobThatLogsInThroughHadoopAddsPartitionsAndActsAsOthers() throws Exception {
    assertHadoopWorks(partitionJob());
  }

  private static ChildJvm partitionJob() throws Exception {
    return DriverJar.jvmFor(PartitionJob.class)
        .classPath(ChildJvm.jarsOf("hadoop-3.4"))
        .flags(kdc.jvmFlag(), "-XX:TieredStopAtLevel=1");
  }

  private static void assertHadoopWorks(ChildJvm job) throws Exception {
    String table = "days_" + Long.toHexString(System.nanoTime());
    Path folder = hive.server().newDataFolder();
    Files.createDirectory(folder.resolve("d=3"));
    try (HiveConnection erin =
            (HiveConnection) DriverManager.getConnection(hive.url() + Hives.keytabOf("erin"));
        Statement statement = erin.createStatement()) {
      statement.execute(
          "create external table %s (n int) partitioned by (d int) location '%s'"
              .formatted(table, folder.toUri()));
      List<String> users =
          job.run(
                  "jdbc:hive2://localhost:" + hive.port() + ";principal=" + Kdc.HIVE,
                  table,
                  "alice",
                  kdc.keytab("alice").toString(),
                  "bob",
                  kdc.keytab("bob").toString(),
                  erin.getDelegationToken("erin", "hive"))
              .output()
              .lines()
              .toList();

      assertEquals(List.of("alice", "bob", "erin"), users.subList(0, 3));
      assertTrue(users.get(3).matches(REFUSED + ".*set hive.server2.proxy.user"), users.get(3));
      assertEquals(List.of("d=1", "d=2", "d=3"), column(erin, "show partitions " + table));
    }
  }
}
