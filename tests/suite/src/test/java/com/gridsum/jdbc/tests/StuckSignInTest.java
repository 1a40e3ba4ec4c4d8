package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import org.junit.jupiter.api.Test;

class StuckSignInTest {
  @Test
  void aSignInThatHangsInTheJvmDoesNotKeepItFromExiting() throws Exception {
    try (RawServer silent = RawServer.answering(new byte[0])) {
      String output =
          DriverJar.jvmFor(Program.class)
              .limit(Duration.ofSeconds(40))
              .run(silent.url() + ";principal=hive/h@R;KrbAuthType=1;loginTimeout=3")
              .output();
      assertEquals(List.of("stuck", "08001"), output.lines().toList());
    }
  }

  /** Its login never returns, as with a KDC that drops its packets. */
  static final class Program extends Configuration {
    @Override
    public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
      System.out.println("stuck");
      new Semaphore(0).acquireUninterruptibly();
      return null;
    }

    public static void main(String[] args) {
      Configuration.setConfiguration(new Program());
      try {
        DriverManager.getConnection(args[0]).close();
      } catch (SQLException e) {
        System.out.println(e.getSQLState());
      }
    }
  }
}
