package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.security.Provider;
import java.security.Security;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StuckAuthenticationTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "principal=hive/h@R;KrbAuthType=1",
        "ssl=true;sslKeyStore=k;keyStoreType=Stuck",
        "ssl=true;sslKeyStore=k;keyStoreType=Stuck;transportMode=http"
      })
  void aSignInThatHangsInTheJvmTimesOutAndLetsItExit(String keys) throws Exception {
    try (RawServer silent = RawServer.answering(new byte[0])) {
      String output =
          DriverJar.jvmFor(Program.class)
              .limit(Duration.ofSeconds(40))
              .run(silent.url() + ";loginTimeout=3;" + keys)
              .output();
      assertEquals(List.of("stuck", "08001"), output.lines().toList());
    }
  }

  static final class StuckStores extends Provider {
    private static final long serialVersionUID = 1;

    StuckStores() {
      super("Stuck", "1", "As a key store on a lost network drive");
    }

    @Override
    public Service getService(String type, String algorithm) {
      if (algorithm.equals("Stuck")) {
        Program.hang();
      }
      return null;
    }
  }

  /** Its login never returns, as with a KDC that drops its packets. */
  static final class Program extends Configuration {
    static void hang() {
      System.out.println("stuck");
      new Semaphore(0).acquireUninterruptibly();
    }

    @Override
    public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
      hang();
      return null;
    }

    public static void main(String[] args) {
      Configuration.setConfiguration(new Program());
      Security.addProvider(new StuckStores());
      try {
        DriverManager.getConnection(args[0]).close();
      } catch (SQLException e) {
        System.out.println(e.getSQLState());
      }
    }
  }
}
