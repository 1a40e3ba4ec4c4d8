package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hive.jdbc.HiveDriver;
import org.apache.hive.jdbc.ImpalaDriver;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.thrift.TException;
import org.apache.thrift.transport.TTransportException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectingTest {
  /** Notes each sign-in, and refuses one password. */
  private static final class Doorman extends HiveHandler {
    final Queue<String> logins = new ConcurrentLinkedQueue<>();

    @Override
    public boolean isValidLogin(String user, String password) {
      logins.add(user + "/" + password);
      return !password.equals("wrong");
    }
  }

  @Test
  void bothDriverClassesConnectAndLeaveOtherUrlsAlone() throws SQLException {
    for (Driver driver : List.of(new HiveDriver(), new ImpalaDriver())) {
      try (Connection connection = driver.connect(HiveServer.shared().url(), null)) {
        assertUsable(connection);
      }
      assertFalse(driver.acceptsURL("jdbc:derby:memory:other"));
      assertNull(driver.connect("jdbc:derby:memory:other", new Properties()));
    }
  }

  @Test
  void theUrlAndPropertiesSetUpHivesSession() throws SQLException {
    HiveServer hive = HiveServer.shared();
    try (Connection connection = connect(hive.url());
        Statement statement = connection.createStatement()) {
      statement.execute("create database chosen_in_url");
    }
    Properties properties = new Properties();
    properties.setProperty("hiveconf:my.both", "property");
    properties.put("hivevar:number", 7);
    String url =
        hive.url().replace("/default", "/chosen_in_url")
            + ";user=alice?my.cut=a%3Bb;my.equals=b=c;my.path=/x {y}%;my.both=url#city=%E5%8C%97%E4%BA%AC";
    try (Connection connection = DriverManager.getConnection(url, properties)) {
      assertEquals(
          "chosen_in_url alice 北京 7",
          value(
              connection,
              "select concat_ws(' ', current_database(), logged_in_user(), '${city}', '${number}')"));
      for (String setting :
          List.of("my.cut=a;b", "my.equals=b=c", "my.path=/x {y}%", "my.both=property")) {
        assertEquals(
            setting, value(connection, "set " + setting.substring(0, setting.indexOf('='))));
      }
      assertNull(connection.getWarnings());
    }
  }

  @ParameterizedTest
  @CsvSource({"'', '', anonymous", ", , anonymous", "bob, '', bob", "'', secret, anonymous"})
  void anEmptyUserOrPasswordWorks(String user, String password, String signedIn)
      throws SQLException {
    try (Connection connection =
        DriverManager.getConnection(HiveServer.shared().url(), user, password)) {
      assertEquals(signedIn, value(connection, "select logged_in_user()"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', c/d",
    ";user=a, c/d",
    ";user=a;password=b, a/b",
    "?user=a;password=b, a/b",
    ";user=a;password=p#q?r%3B, a/p#q?r;"
  })
  void propertiesSignInUnlessTheUrlHasBothCredentials(String keys, String login)
      throws SQLException {
    Doorman doorman = new Doorman();
    try (ScriptedServer server = ScriptedServer.start(doorman)) {
      DriverManager.getConnection(server.url() + keys, "c", "d").close();

      assertEquals(List.of(login), List.copyOf(doorman.logins));
      assertEquals(
          Map.of("use:database", "default"),
          server.requests(TOpenSessionReq.class).get(0).getConfiguration());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ssl, true",
    "SSL, 1",
    "sslTrustStore, trust.jks",
    "principal, hive/_HOST@R",
    "auth, kerberos",
    "auth, delegationToken",
    "saslQop, auth-conf"
  })
  void protectionThatCannotBeHadOpensNoSession(String key, String value) {
    try (ScriptedServer server = ScriptedServer.start(new HiveHandler())) {
      for (String before : List.of(";", "?", "?a=1;", "#a=1;", ";password=b&")) {
        String url = server.url() + before + key + "=" + value;
        assertThrows(SQLException.class, () -> DriverManager.getConnection(url), url);
      }
      Properties properties = new Properties();
      properties.setProperty(key, value);
      assertThrows(SQLException.class, () -> DriverManager.getConnection(server.url(), properties));
      assertEquals(List.of(), server.calls());
    }
  }

  @Test
  void anUnknownKeyWarnsOfTheNearest() throws SQLException {
    try (Connection connection = connect(HiveServer.shared().url() + ";fetchSiez=5")) {
      assertSays("the nearest known key is fetchSize", connection.getWarnings());
      connection.clearWarnings();
      assertNull(connection.getWarnings());
    }
  }

  @Test
  void anAmpersandSeparatesSettingsAndNoValueIsShown() throws SQLException {
    String url = HiveServer.shared().url() + "?tez.queue.name=q1&my.key=2&link=a=1&b=2#v=3&w=4";
    try (Connection connection = DriverManager.getConnection(url)) {
      assertEquals("tez.queue.name=q1", value(connection, "set tez.queue.name"));
      assertEquals("my.key=2", value(connection, "set my.key"));
      assertEquals("link=a=1&b=2", value(connection, "set link"));
      assertEquals("34", value(connection, "select ${v}${w}"));
      assertEquals(
          HiveServer.shared().url() + "?tez.queue.name=***;my.key=***;link=***#v=***;w=***",
          connection.getMetaData().getURL());
    }
  }

  @Test
  void aNameAndASlashIsADatabaseOnHiveAndACatalogOnKyuubi() throws SQLException {
    String hive = HiveServer.shared().url();
    try (Connection connection = connect(hive);
        Statement statement = connection.createStatement()) {
      statement.execute("create database before_slash");
    }
    try (Connection connection = connect(hive.replace("/default", "/before_slash/"))) {
      assertEquals("before_slash", value(connection, "select current_database()"));
      assertEquals("before_slash", connection.getSchema());
    }
    HiveHandler kyuubi =
        new HiveHandler() {
          @Override
          public TOpenSessionResp openSession(TOpenSessionReq request) throws TException {
            TOpenSessionResp reply = super.openSession(request);
            reply.setConfiguration(Map.of());
            return reply;
          }

          @Override
          public TGetInfoResp getInfo(TGetInfoReq request) throws TException {
            TGetInfoResp reply = super.getInfo(request);
            reply.setInfoValue(TGetInfoValue.stringValue("Apache Kyuubi"));
            return reply;
          }
        };
    try (ScriptedServer server = ScriptedServer.start(kyuubi)) {
      connect("jdbc:hive2://" + Loopback.HOST + ":" + server.port() + "/lake/").close();
      assertEquals(
          List.of(Map.of("use:catalog", "lake", "use:database", "default")),
          server.requests(TOpenSessionReq.class).stream()
              .map(TOpenSessionReq::getConfiguration)
              .toList());
    }
  }

  @Test
  void aMissingDatabaseIsNeitherRetriedNorSoughtElsewhere() {
    try (ScriptedServer backup = ScriptedServer.start(new HiveHandler())) {
      String url =
          HiveServer.shared().url().replace("/default", "/absent")
              + ";retries=3;retryInterval=600000;BACK_UP="
              + (Loopback.HOST + ":" + backup.port());
      assertThrows(SQLNonTransientConnectionException.class, () -> connect(url));
      assertEquals(0, backup.acceptedConnections());
    }
  }

  @Test
  void hiveSaysWhyItOpensNoSession() {
    String url = HiveServer.shared().url();
    SQLException noDatabase =
        assertFailure(Checks.NOT_CONNECTED, () -> connect(url.replace("/default", "/absent")));
    assertSays("Could not open client transport with JDBC Uri: ", noDatabase);
    assertSays("Database absent does not exist", noDatabase);
    assertInstanceOf(SQLNonTransientConnectionException.class, noDatabase);
    assertSays(
        "hive.no.such.key",
        assertFailure(
            Checks.NOT_CONNECTED, () -> DriverManager.getConnection(url + "?hive.no.such.key=1")));
  }

  @Test
  void retriesCountsAllAttempts() throws SQLException {
    AtomicInteger refusals = new AtomicInteger(5);
    HiveHandler starting =
        new HiveHandler() {
          @Override
          public TOpenSessionResp openSession(TOpenSessionReq request) throws TException {
            if (refusals.getAndDecrement() > 0) {
              throw new TTransportException("Still starting");
            }
            return super.openSession(request);
          }
        };
    try (ScriptedServer server = ScriptedServer.start(starting)) {
      assertThrows(SQLTransientConnectionException.class, () -> connect(server.url()));
      assertEquals(1, Checks.count(server.calls(), "OpenSession"));
      String url = server.url() + ";retries=3;retryInterval=1";
      assertThrows(SQLTransientConnectionException.class, () -> connect(url));
      assertEquals(4, Checks.count(server.calls(), "OpenSession"));
      try (Connection connection = connect(url)) {
        assertUsable(connection);
        assertEquals(6, Checks.count(server.calls(), "OpenSession"));
      }
    }
  }

  @Test
  void aRefusedPasswordIsSentOnce() throws Exception {
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    Class.forName("org.apache.hive.jdbc.ImpalaDriver");
    Doorman doorman = new Doorman();
    try (ScriptedServer server = ScriptedServer.start(doorman)) {
      SQLException refusal =
          assertFailure(
              "28000",
              () -> DriverManager.getConnection(server.url() + ";retries=3", "a", "wrong"));

      assertInstanceOf(SQLInvalidAuthorizationSpecException.class, refusal);
      assertSays("Error validating the login", refusal);
      assertEquals(List.of("a/wrong"), List.copyOf(doorman.logins));
    }
  }

  @Test
  void propertyInfoShowsValuesAndDefaultsButNoSecret() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("user", "alice");
    String url = Loopback.url(1) + ";password=hush;fetchSize=5";
    Map<String, DriverPropertyInfo> all = new HashMap<>();
    for (DriverPropertyInfo info : new HiveDriver().getPropertyInfo(url, properties)) {
      assertFalse(info.description.isEmpty(), info.name);
      all.put(info.name, info);
    }
    assertEquals("alice", all.get("user").value);
    assertEquals("5", all.get("fetchSize").value);
    assertEquals("1", all.get("retries").value);
    assertNull(all.get("password").value);
    assertTrue(List.of(all.get("auth").choices).contains("noSasl"));
    assertEquals(all.size(), new HiveDriver().getPropertyInfo("jdbc:hive2://", null).length);
  }
}
