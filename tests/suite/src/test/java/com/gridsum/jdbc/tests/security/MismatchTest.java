package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.HTTP;
import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.REFUSED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;

import com.gridsum.jdbc.fixtures.Kdc;
import com.gridsum.jdbc.fixtures.Loopback;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each wrong pairing of a URL and a real port fails soon, and says what to change. */
class MismatchTest {
  private static String url(String port, String client) throws Exception {
    int number =
        switch (port) {
          case "sasl" -> Hives.kerberos().port();
          case "bare" -> Hives.bare().port();
          case "http" -> Hives.bare().httpPort();
          case "spnego" -> Hives.kerberos().httpPort();
          case "tls" -> Hives.ldap().port();
          case "https" -> Hives.ldap().httpPort();
          default -> throw new IllegalArgumentException(port);
        };
    StringBuilder url = new StringBuilder(urlOf(number));
    for (String trait : client.split(" ", -1)) {
      url.append(
          switch (trait) {
            case "password" -> Hives.ALICE;
            case "plain" -> ";auth=plain";
            case "bare" -> ";auth=noSasl";
            case "kerberos" -> Hives.keytabOf("alice");
            case "http" -> HTTP;
            case "tls" -> Hives.tls();
            default -> throw new IllegalArgumentException(trait);
          });
    }
    return url.toString();
  }

  @ParameterizedTest(name = "{1} to a {0} port")
  @CsvSource({
    "tls, password, add ssl=true",
    "tls, bare, add ssl=true",
    "tls, kerberos, add ssl=true",
    "tls, http, add ssl=true",
    "tls, tls http, remove transportMode=http",
    "tls, tls bare, remove auth=noSasl",
    "https, http, add ssl=true",
    "https, password, add ssl=true; the port speaks HTTP",
    "https, tls password, add transportMode=http",
    "sasl, tls password, remove ssl=true",
    "sasl, bare, remove auth=noSasl",
    "sasl, http, remove transportMode=http",
    "bare, tls password, remove ssl=true",
    "bare, plain, set auth=noSasl",
    "bare, kerberos, replace the principal by auth=noSasl",
    "bare, http, remove transportMode=http",
    "http, password, add transportMode=http",
    "http, bare, add transportMode=http",
    "http, tls http, remove ssl=true",
    "spnego, kerberos, add transportMode=http"
  })
  void aPortOfAnotherKindIsNamed(String port, String client, String remedy) throws Exception {
    assertRefused(NOT_CONNECTED, remedy, url(port, client));
  }

  @ParameterizedTest(name = "{1} to a {0} port")
  @CsvSource({
    "sasl, password, add principal=",
    "spnego, http password, add principal=",
    "tls, tls kerberos, remove the principal",
    "https, tls http kerberos, remove the principal"
  })
  void anotherWayOfSigningInIsNamed(String port, String client, String remedy) throws Exception {
    assertRefused(REFUSED, remedy, url(port, client));
  }

  @Test
  void aWrongPathIsNamed() throws Exception {
    assertRefused(
        NOT_CONNECTED, "set httpPath", urlOf(Hives.bare().httpPort()) + ";transportMode=http");
  }

  @Test
  void aMissingTicketOrKeyIsNamed() throws Exception {
    for (String url : List.of(Hives.kerberos().url(), Hives.kerberos().httpUrl())) {
      String server = url + Hives.PRINCIPAL;
      assertRefused(REFUSED, "run kinit", server + ";kyuubiClientTicketCache=absent");
      assertRefused(REFUSED, "the caller's Subject", server + ";kerberosAuthType=fromSubject");
      String asBob = server + ";kyuubiClientPrincipal=bob;kyuubiClientKeytab=";
      assertRefused(REFUSED, "absent cannot be read", asBob + "absent");
      assertRefused(REFUSED, "has no key for bob", asBob + Kdc.shared().keytab("alice"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", HTTP})
  void anUnknownHostAndAClosedPortAreNamed(String keys) {
    // A label this long fails with no DNS query.
    String host = "x".repeat(64) + ".invalid";
    assertRefused(NOT_CONNECTED, "check its spelling", "jdbc:hive2://" + host + "/" + keys);
    assertRefused(NOT_CONNECTED, "check the port", Loopback.url(Loopback.freePort()) + keys);
  }
}
