package com.gridsum.jdbc.tests.impala;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.watchdog.Watchdog;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A certificate for 127.0.0.1 and no other name, made once. */
final class SelfSigned {
  private static final String PASSWORD = "changeit";
  private static byte[] store;

  private SelfSigned() {}

  static SSLContext context() throws Exception {
    KeyStore keys = KeyStore.getInstance("PKCS12");
    keys.load(new ByteArrayInputStream(store()), PASSWORD.toCharArray());
    KeyManagerFactory managers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(keys, PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(managers.getKeyManagers(), null, null);
    return context;
  }

  /** The URL keys of a connection without TLS whose look-ups trust the certificate. */
  static String trustKeys(Path folder) throws Exception {
    Path file = Files.write(folder.resolve("trust.p12"), store());
    return "ssl=false;sslTrustStore=" + file + ";trustStorePassword=" + PASSWORD;
  }

  private static synchronized byte[] store() throws Exception {
    if (store == null) {
      Path folder = Files.createTempDirectory("gs-jdbc-keys-");
      String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
      List<String> command = new ArrayList<>(List.of(keytool, "-storepass", PASSWORD));
      command.addAll(
          List.of(
              "-genkeypair -keystore keys -keyalg EC -dname CN=web -ext san=ip:127.0.0.1"
                  .split(" ", -1)));
      assertEquals(0, new ProcessBuilder(command).directory(folder.toFile()).start().waitFor());
      store = Files.readAllBytes(folder.resolve("keys"));
      Watchdog.deleteTree(folder.toFile());
    }
    return store;
  }
}
