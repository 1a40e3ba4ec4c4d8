package com.gridsum.jdbc.tests.security;

import com.gridsum.jdbc.fixtures.Authority;
import com.gridsum.jdbc.fixtures.Directory;
import com.gridsum.jdbc.fixtures.Kdc;
import com.gridsum.jdbc.fixtures.TwoPortHive;
import com.gridsum.jdbc.tests.Checks;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** The three Hives that these tests share. Each starts at its first use, and ends with the JVM. */
public final class Hives {
  static final String PRINCIPAL = ";principal=hive/_HOST@" + Kdc.REALM;
  public static final String PASSWORD = "wonder:land";
  static final String ALICE = ";user=alice;password=" + PASSWORD;

  private static final Map<String, TwoPortHive> STARTED = new HashMap<>();
  private static Directory directory;

  private Hives() {}

  /** Kerberos with auth-conf, and no TLS. */
  public static TwoPortHive kerberos() throws Exception {
    return once("kerberos", () -> startKerberos("auth-conf"));
  }

  static TwoPortHive startKerberos(String protection) throws Exception {
    Kdc kdc = Kdc.shared();
    return withRows(
        TwoPortHive.start(kdc.hiveSettings(protection), kdc.jvmFlag()), keytabOf("alice"));
  }

  /** All the keys to sign in to a Kerberos Hive as that user. */
  static String keytabOf(String user) throws Exception {
    return PRINCIPAL + Kdc.shared().keytabKeys(user);
  }

  /** LDAP under TLS. Alice may act for Carol, and Bob for nobody. */
  public static TwoPortHive ldap() throws Exception {
    return once(
        "ldap",
        () -> {
          Map<String, String> settings = new HashMap<>(directory().hiveSettings());
          settings.putAll(Authority.shared().hiveSettings());
          settings.put("hadoop.proxyuser.alice.hosts", "*");
          settings.put("hadoop.proxyuser.alice.users", "carol");
          return withRows(TwoPortHive.start(settings), tls() + ALICE);
        });
  }

  static synchronized Directory directory() throws Exception {
    if (directory == null) {
      directory = new Directory(Map.of("alice", PASSWORD, "bob", "builder"));
    }
    return directory;
  }

  public static String tls() throws Exception {
    return Authority.shared().urlKeys("JKS");
  }

  /** No SASL and no TLS. Over HTTP it believes any user. */
  public static TwoPortHive bare() throws Exception {
    return once(
        "bare",
        () ->
            withRows(
                TwoPortHive.start(Map.of("hive.server2.authentication", "NOSASL")),
                ";auth=noSasl"));
  }

  private static TwoPortHive withRows(TwoPortHive hive, String keys) throws Exception {
    Checks.createCountingTable(
        hive.server(), hive.url() + keys, TransportScenario.TABLE, TransportScenario.ROWS);
    return hive;
  }

  private static synchronized TwoPortHive once(String name, Callable<TwoPortHive> start)
      throws Exception {
    if (!STARTED.containsKey(name)) {
      TwoPortHive hive = start.call();
      Runtime.getRuntime().addShutdownHook(new Thread(hive::close));
      STARTED.put(name, hive);
    }
    return STARTED.get(name);
  }
}
