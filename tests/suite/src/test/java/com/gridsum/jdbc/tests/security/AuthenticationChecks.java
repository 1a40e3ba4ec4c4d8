package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.clients.WhoAmI;
import com.gridsum.jdbc.fixtures.Authority;
import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.tests.DriverJar;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What must come of opening a URL. */
final class AuthenticationChecks {
  static final String REFUSED = "28000";

  /** Far below the login timeout, which a hang would run into. */
  private static final Duration SOON = Duration.ofSeconds(20);

  private AuthenticationChecks() {}

  static String userOf(Connection connection) throws SQLException {
    return value(connection, "select logged_in_user()");
  }

  static String userAt(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      return userOf(connection);
    }
  }

  static SQLException assertRefused(String state, String remedy, String url) {
    Instant start = Instant.now();
    SQLException failure = assertFailure(state, () -> DriverManager.getConnection(url).close());
    assertTrue(Instant.now().isBefore(start.plus(SOON)), "Too late: " + failure);
    assertSays(remedy, failure);
    for (String secret : List.of(Hives.PASSWORD, Authority.PASSWORD)) {
      assertFalse(failure.toString().contains(secret), failure.toString());
    }
    return failure;
  }

  /** A JVM that has the driver and runs {@link WhoAmI}. */
  static ChildJvm child() throws ClassNotFoundException {
    return DriverJar.jvmFor(WhoAmI.class).flags("-XX:TieredStopAtLevel=1");
  }
}
