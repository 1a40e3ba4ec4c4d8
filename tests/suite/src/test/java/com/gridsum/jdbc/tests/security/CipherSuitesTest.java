package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;

import com.gridsum.jdbc.fixtures.Authority.Holder;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.TlsFront;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CipherSuitesTest {
  @ParameterizedTest
  @ValueSource(strings = {"", ";auth=noSasl", ";transportMode=http"})
  void aServerWithoutEcdheIsToldApart(String keys) throws Exception {
    try (TlsFront front = new TlsFront(Loopback.freePort(), Holder.SERVER, "TLSv1.2")) {
      front.offering("TLS_DHE_RSA_WITH_AES_128_GCM_SHA256");
      assertRefused(NOT_CONNECTED, "ECDHE", urlOf(front.port()) + Hives.tls() + keys);
    }
  }
}
