package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.HTTP;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.value;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Authority;
import com.gridsum.jdbc.fixtures.Kdc;
import com.gridsum.jdbc.fixtures.Loopback;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** URLs that were written for other drivers and tools, on real servers. */
class OtherUrlsTest {
  @Test
  void kyuubisUrlSignsInFromAKeytab() throws Exception {
    String url =
        "jdbc:kyuubi://localhost:%d/default;kyuubiServerPrincipal=%s;kerberosAuthType=fromKeytab%s;connectTimeout=30000;clientProtocolVersion=9#who=a=b"
            .formatted(Hives.kerberos().port(), Kdc.HIVE, Kdc.shared().keytabKeys("bob"));
    try (Connection connection = DriverManager.getConnection(url)) {
      assertEquals("bob a=b", value(connection, "select concat(logged_in_user(), ' ${who}')"));
      assertNull(connection.getWarnings());
    }
  }

  @Test
  void clouderasUrlTakesTlsAPasswordADelegateAndSettings() throws Exception {
    String keys =
        ";AuthMech=3;UID=alice;PWD=%s;SSL=1;SSLTrustStore=%s;SSLTrustStorePwd=%s;DelegationUID=carol;UseNativeQuery=1;RowsFetchedPerBlock=500;SocketTimeout=60;LogLevel=0;SSP_my.one=1;my.two=2"
            .formatted(Hives.PASSWORD, Authority.shared().trustStore("PKCS12"), Authority.PASSWORD);
    for (String place :
        List.of(
            "jdbc:impala://localhost:" + Hives.ldap().port(),
            "jdbc:hive2://localhost:" + Hives.ldap().httpPort() + HTTP)) {
      try (Connection connection = DriverManager.getConnection(place + keys)) {
        assertEquals("carol", userOf(connection));
        assertEquals("12", value(connection, "select '${hiveconf:my.one}${hiveconf:my.two}'"));
      }
    }
  }

  @Test
  void clouderasKerberosKeysMayComeAsProperties() throws Exception {
    Properties keys = new Properties();
    keys.putAll(
        Map.of(
            "AuthMech",
            "1",
            "KrbRealm",
            Kdc.REALM,
            "KrbHostFQDN",
            "localhost",
            "KrbServiceName",
            "hive",
            "KrbAuthType",
            "2",
            "kyuubiClientTicketCache",
            Kdc.shared().ticketCache("carol").toString()));
    try (Connection connection =
        DriverManager.getConnection("jdbc:impala://127.0.0.1:" + Hives.kerberos().port(), keys)) {
      assertEquals("carol", userOf(connection));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ";AuthMech=0", ";AuthMech=3;UseSasl=0;PWD=x"})
  void impalasUrlReachesAPortWithNoSasl(String keys) throws Exception {
    assertEquals(
        "bob", userAt("jdbc:impala://localhost:" + Hives.bare().port() + ";UID=bob" + keys));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "auth=browser",
        "krbJAASFile=jaas.conf",
        "storePasswordPath=jceks",
        "serverSelectStrategy=com.example.Mine"
      })
  void whatWouldLoadAClassOrOpenABrowserIsRefusedByName(String key) throws Exception {
    assertRefused(
        NOT_CONNECTED, key.substring(0, key.indexOf('=')), Hives.bare().url() + ";" + key);
  }

  @Test
  void datameersUrlHasHostsEncodedListsAndTimesInAnyZone() throws Exception {
    String url =
        "jdbc:hive2://localhost:%d,localhost:%d/default%s%s%s;hive.server2.proxy.user=carol?my.conf=a%%3Bb#my_var=%%E5%%8C%%97%%20c"
            .formatted(
                Loopback.freePort(), Hives.ldap().httpPort(), HTTP, Hives.tls(), Hives.ALICE);
    Calendar auckland = Calendar.getInstance(TimeZone.getTimeZone("Pacific/Auckland"));
    Timestamp moment = Timestamp.from(Instant.parse("2020-01-01T11:00:00Z"));
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement query =
            connection.prepareStatement(
                "select ?, ?, '${hiveconf:my.conf} ${my_var}', logged_in_user()")) {
      query.setTimestamp(1, moment, auckland);
      query.setDate(2, new Date(moment.getTime()), auckland);
      ResultSet row = query.executeQuery();

      assertTrue(row.next());
      assertEquals(moment, row.getTimestamp(1, auckland));
      assertEquals("2020-01-02", row.getString(2));
      assertEquals(new Date(moment.getTime()), row.getDate(2, auckland));
      assertEquals("a;b 北 c", row.getString(3));
      assertEquals("carol", row.getString(4));
    }
  }
}
