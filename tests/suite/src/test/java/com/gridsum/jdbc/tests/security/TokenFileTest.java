package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.REFUSED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.gridsum.jdbc.fixtures.Gateway;
import com.gridsum.jdbc.fixtures.Gateway.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bearer token from jwtFile, as a gateway before a real Hive sees it. */
class TokenFileTest {
  private static final String FIRST = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhbmEifQ.Zmlyc3Q";
  private static final String RENEWED = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhbmEifQ.cmVuZXdlZA";

  private Gateway gateway;
  private Path file;
  private String url;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    gateway = new Gateway(Hives.bare().httpPort());
    file = folder.resolve("bearer");
    url =
        urlOf(gateway.port()) + ";transportMode=http;httpPath=" + Gateway.PATH + ";jwtFile=" + file;
  }

  @AfterEach
  void stop() {
    gateway.close();
  }

  @Test
  void anOpenConnectionSendsTheRenewedToken() throws Exception {
    Files.writeString(file, FIRST + "\n");
    try (Connection connection = DriverManager.getConnection(url)) {
      assertEquals(FIRST, userOf(connection));

      Files.move(
          Files.writeString(file.resolveSibling("next"), RENEWED),
          file,
          StandardCopyOption.ATOMIC_MOVE);
      gateway.refuse(
          request -> request.header("Authorization").endsWith(RENEWED) ? null : Refusal.of(401));
      assertUsable(connection);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hush-password", "hush.test.info", FIRST + "\nhush"})
  void aFileThatHoldsAnythingElseIsNeitherSentNorQuoted(String text) throws Exception {
    Files.writeString(file, text);

    SQLException failure = assertRefused(REFUSED, "jwtFile must hold", url);
    assertFalse(failure.getMessage().contains("hush"));
    assertEquals(List.of(), gateway.requests());
  }

  @Test
  void aMissingFileAndAFolderAreRefusedByTheKeysName() throws Exception {
    assertRefused(REFUSED, "jwtFile cannot be read", url);
    Files.createDirectory(file);
    assertRefused(REFUSED, "jwtFile cannot be read", url);
  }

  @Test
  void aServersEchoOfTheTokenIsBlanked() throws Exception {
    Files.writeString(file, FIRST);
    gateway.refuse(request -> new Refusal(401, Map.of(), request.header("Authorization")));
    assertRefused(REFUSED, "Bearer ***", url);
  }
}
