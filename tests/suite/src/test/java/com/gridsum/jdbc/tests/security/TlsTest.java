package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.HTTP;
import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.fixtures.Authority;
import com.gridsum.jdbc.fixtures.Authority.Holder;
import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.Jdks;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.TlsFront;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive's own TLS, and two-way TLS that ends before a Hive. */
class TlsTest {
  private static String clientKeys(Holder holder, String type) throws Exception {
    return ";twoWay=true;sslKeyStore=%s;keyStorePassword=%s"
        .formatted(Authority.shared().keyStore(holder, type), Authority.PASSWORD);
  }

  @ParameterizedTest
  @ValueSource(strings = {"JKS", "PKCS12"})
  void eitherKindOfTrustStoreServesBothTransports(String type) throws Exception {
    String keys = Authority.shared().urlKeys(type).replace("ssl=true", "ssl=1") + Hives.ALICE;
    assertEquals("alice", userAt(Hives.ldap().url() + keys));
    assertEquals("alice", userAt(Hives.ldap().httpUrl() + keys));
  }

  @ParameterizedTest
  @CsvSource({
    "TLSv1.3, RSA_CLIENT, JKS",
    "TLSv1.3, EC_CLIENT, PKCS12",
    "TLSv1.2, RSA_CLIENT, PKCS12",
    "TLSv1.2, EC_CLIENT, JKS"
  })
  void theClientShowsItsCertificateOnBothTransports(String protocol, Holder holder, String type)
      throws Exception {
    String keys = Hives.tls() + clientKeys(holder, type) + Hives.ALICE;
    try (TlsFront binary = new TlsFront(Hives.bare().port(), Holder.SERVER, protocol);
        TlsFront http = new TlsFront(Hives.bare().httpPort(), Holder.SERVER, protocol)) {
      assertEquals("alice", userAt(urlOf(binary.port()) + keys));
      assertEquals("alice", userAt(urlOf(http.port()) + HTTP + keys));
      assertEquals(Set.of("CN=" + holder), binary.clients());
      assertEquals(binary.clients(), http.clients());
    }
  }

  @Test
  void twoWayTlsFetchesCancelsAndFailsOver() throws Exception {
    String keys = Hives.tls() + clientKeys(Holder.EC_CLIENT, "JKS") + Hives.ALICE + ";auth=noSasl";
    try (TlsFront front = new TlsFront(Hives.bare().port(), Holder.SERVER, "TLSv1.3")) {
      TransportScenario.run(Hives.bare().server(), front.port(), keys, "alice");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void aMissingClientCertificateIsNamed(String protocol) throws Exception {
    try (TlsFront front = new TlsFront(Hives.bare().port(), Holder.SERVER, protocol)) {
      for (String keys : List.of("", ";auth=noSasl", HTTP)) {
        assertRefused(NOT_CONNECTED, "sslKeyStore", urlOf(front.port()) + Hives.tls() + keys);
      }
    }
  }

  @Test
  void aStoreThatCannotBeUsedIsNamed() throws Exception {
    String keys = clientKeys(Holder.EC_CLIENT, "JKS");
    Path trust = Authority.shared().trustStore("JKS");
    try (TlsFront front = new TlsFront(Hives.bare().port(), Holder.SERVER, "TLSv1.3")) {
      for (String url : List.of(urlOf(front.port()), urlOf(front.port()) + HTTP)) {
        assertRefused(
            NOT_CONNECTED, "EC_CLIENT.JKS cannot be read", url + Hives.tls() + keys + "-not");
        assertRefused(
            NOT_CONNECTED, "holds no private key", url + Hives.tls() + ";sslKeyStore=" + trust);
        assertRefused(
            NOT_CONNECTED, "absent.jks cannot be read", url + ";ssl=true;sslTrustStore=absent.jks");
      }
    }
  }

  @Test
  void anExpiredCertificateIsRefused() throws Exception {
    try (TlsFront front = new TlsFront(Hives.bare().port(), Holder.EXPIRED_SERVER, "TLSv1.3")) {
      assertRefused(NOT_CONNECTED, "NotAfter", urlOf(front.port()) + Hives.tls());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theChainAndTheNameAreCheckedUnlessEachIsWaived(boolean http) throws Exception {
    String named = (http ? Hives.ldap().httpUrl() : Hives.ldap().url()) + Hives.ALICE;
    String misnamed = named.replace("localhost", Loopback.HOST);
    int binds = Hives.directory().binds();

    assertRefused(NOT_CONNECTED, "set sslTrustStore", named + ";ssl=true");
    assertRefused(NOT_CONNECTED, "is for localhost", misnamed + Hives.tls());
    assertRefused(NOT_CONNECTED, "is for localhost", misnamed + ";ssl=true;AllowSelfSignedCerts=1");
    assertRefused(NOT_CONNECTED, "not trusted", named + ";ssl=true;CAIssuedCertsMismatch=1");
    assertEquals(binds, Hives.directory().binds(), "The password was sent");

    assertEquals("alice", userAt(named + ";ssl=true;AllowSelfSignedCerts=1"));
    assertEquals("alice", userAt(misnamed + Hives.tls() + ";CAIssuedCertsMismatch=1"));
  }

  @Test
  void theJvmsOwnStoresAreTheDefault() throws Exception {
    assertJvmStoresWork(AuthenticationChecks.child());
  }

  @Test
  @Tag("full")
  void theyAreOnJava8And25() throws Exception {
    assertJvmStoresWork(AuthenticationChecks.child().java(Jdks.java8()));
    assertJvmStoresWork(AuthenticationChecks.child().java(Jdks.java25()));
  }

  private static void assertJvmStoresWork(ChildJvm jvm) throws Exception {
    jvm.flags(
        "-Djavax.net.ssl.trustStore=" + Authority.shared().trustStore("JKS"),
        "-Djavax.net.ssl.keyStore=" + Authority.shared().keyStore(Holder.RSA_CLIENT, "JKS"),
        "-Djavax.net.ssl.keyStorePassword=" + Authority.PASSWORD);
    try (TlsFront front = new TlsFront(Hives.bare().port(), Holder.SERVER, "TLSv1.3")) {
      assertEquals("alice", jvm.run(urlOf(front.port()) + ";ssl=true" + Hives.ALICE).output());
      assertEquals(Set.of("CN=RSA_CLIENT"), front.clients());
    }
  }
}
