package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.impala.Sizes.MB;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Authority;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Kdc;
import com.gridsum.jdbc.fixtures.Python;
import com.gridsum.jdbc.fixtures.SparkServer;
import com.gridsum.jdbc.fixtures.Table;
import com.gridsum.jdbc.fixtures.TwoPortHive;
import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import com.gridsum.jdbc.fixtures.impala.Script;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the files of adbc-driver/tests with pytest, on the servers that the Java tests have started
 * anyway. The client has no JVM.
 */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class PythonTest {
  private static Python python;

  @TempDir Path folder;

  @BeforeAll
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  static void install() throws Exception {
    python = Python.install("python", "adbc-driver/tests/requirements.txt", "dev");
  }

  @ParameterizedTest
  @ValueSource(strings = {"queries", "metadata", "ingest", "frames", "process"})
  void onHive(String topic) throws Exception {
    HiveServer hive = HiveServer.shared();
    pytest(topic, Map.of("GS_PORT", "" + hive.port(), "GS_LOG", hive.logFile().toString()));
  }

  @Tag("full")
  @Test
  void onSpark() throws Exception {
    try (SparkServer spark = SparkServer.start()) {
      pytest("spark", Map.of("GS_PORT", "" + spark.port()));
    }
  }

  @Test
  void impalaRetriesAndThenPredicts() throws Exception {
    Script hungry = Script.rows(Table.counting(3)).needing(400 * MB);
    try (Impala impala = Impala.start(Release.CURRENT).on("select n from big", hungry)) {
      pytest("impala", Map.of("GS_PORT", "" + impala.port()));
      List<Long> limits =
          impala.attempts().stream()
              .filter(attempt -> attempt.sql().startsWith("select n"))
              .map(attempt -> attempt.memLimit() / MB)
              .toList();
      assertEquals(List.of(100L, 200L, 400L, 400L), limits);
    }
  }

  @Test
  void ldapUnderTlsAndOverHttps() throws Exception {
    TwoPortHive hive = Hives.ldap();
    Path trust = Files.writeString(folder.resolve("ca.pem"), Authority.shared().certificatePem());
    pytest(
        "ldap",
        Map.of(
            "GS_PORT",
            "" + hive.port(),
            "GS_HTTP_PORT",
            "" + hive.httpPort(),
            "GS_TRUST",
            trust.toString(),
            "GS_PASSWORD",
            Hives.PASSWORD));
  }

  @Test
  void kerberosEncryptedAndOverHttp() throws Exception {
    pytest("kerberos", kerberos(Hives.kerberos(), "auth-conf"));
  }

  @Tag("ci")
  @ParameterizedTest
  @ValueSource(strings = {"auth", "auth-int"})
  void kerberosWithAWeakerProtection(String protection) throws Exception {
    try (TwoPortHive hive = Hives.startKerberos(protection)) {
      pytest("kerberos", kerberos(hive, protection));
    }
  }

  private Map<String, String> kerberos(TwoPortHive hive, String protection) throws Exception {
    Kdc kdc = Kdc.shared();
    // The library adds to its cache, which the Java tests also read.
    Path cache = Files.copy(kdc.ticketCache("alice"), folder.resolve("cache"));
    return Map.of(
        "GS_PORT",
        "" + hive.port(),
        "GS_HTTP_PORT",
        "" + hive.httpPort(),
        "GS_QOP",
        protection,
        "GS_KEYTAB",
        kdc.keytab("bob").toString(),
        "KRB5CCNAME",
        cache.toString(),
        "KRB5_CONFIG",
        Files.writeString(folder.resolve("krb5.conf"), kdc.mitConf()).toString());
  }

  private static void pytest(String topic, Map<String, String> servers) throws Exception {
    String file = "adbc-driver/tests/test_" + topic + ".py";
    String printed = python.run(servers, "-B", "-m", "pytest", "-q", "-pno:cacheprovider", file);
    String summary = printed.strip().lines().reduce("", (earlier, last) -> last);
    System.out.println(file + ": " + summary);
    assertTrue(summary.contains(" passed") && !summary.contains("skipped"), printed);
  }
}
