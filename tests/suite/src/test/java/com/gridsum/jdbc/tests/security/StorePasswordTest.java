package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.fixtures.TwoPortHive.urlOf;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.userAt;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.gridsum.jdbc.fixtures.Authority;
import com.gridsum.jdbc.fixtures.Authority.Holder;
import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.TlsFront;
import java.io.DataOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** storePasswordPath, with files that Hadoop's own tool has written. */
class StorePasswordTest {
  private static final String FILE_PASSWORD = "HADOOP_CREDSTORE_PASSWORD";

  @TempDir private Path folder;
  private TlsFront front;
  private String url;

  /** Notes that it was deserialized. */
  static final class Marker implements Serializable {
    private static final long serialVersionUID = 1;
    static volatile boolean wasRead;

    private void readObject(ObjectInputStream unused) {
      wasRead = true;
    }
  }

  /** Neither PKCS12 store can be read without its password. */
  @BeforeEach
  void start() throws Exception {
    Authority authority = Authority.shared();
    front = new TlsFront(Hives.bare().port(), Holder.SERVER, "TLSv1.3");
    url =
        "%s;auth=noSasl;user=alice;ssl=true;sslTrustStore=%s;sslKeyStore=%s;storePasswordPath="
            .formatted(
                urlOf(front.port()),
                authority.trustStore("PKCS12"),
                authority.keyStore(Holder.EC_CLIENT, "PKCS12"));
  }

  @AfterEach
  void stop() {
    front.close();
  }

  private String uri(String name) {
    return "localjceks://file" + folder.resolve(name).toUri().getPath();
  }

  private String write(String name, String alias, String filePassword) throws Exception {
    ChildJvm.named("org.apache.hadoop.security.alias.CredentialShell")
        .classPath(ChildJvm.jarsOf("hive-4.0"))
        .flags("-XX:TieredStopAtLevel=1")
        .variable(FILE_PASSWORD, filePassword)
        .run("create", alias, "-value", Authority.PASSWORD, "-provider", uri(name))
        .output();
    return uri(name);
  }

  @Test
  void eachPasswordComesFromTheFirstFileThatHasIt() throws Exception {
    String trust = write("trust.jceks", "trustStorePassword", "none");
    String keys = write("keys.jceks", "keyStorePassword", "none").replace("localjceks:", "jceks:");

    assertEquals("alice", userAt(url + trust + "," + keys));
    assertEquals(Set.of("CN=EC_CLIENT"), front.clients());
    assertRefused(
        NOT_CONNECTED, "cannot be read", url + trust + "," + keys + ";trustStorePassword=wrong");
  }

  @Test
  void theFilesOwnPasswordComesFromHadoopsVariable() throws Exception {
    String whole =
        url
            + write("own.jceks", "trustStorePassword", "its-own")
            + ";keyStorePassword="
            + Authority.PASSWORD;

    assertRefused(NOT_CONNECTED, FILE_PASSWORD, whole);
    assertEquals(
        "alice",
        AuthenticationChecks.child().variable(FILE_PASSWORD, "its-own").run(whole).output());
  }

  @Test
  void aMissingFileAndAnotherKindOfFileAreRefusedByTheKeysName() throws Exception {
    assertRefused(NOT_CONNECTED, "storePasswordPath names a file", url + uri("notes"));
    Files.writeString(folder.resolve("notes"), "some text");
    assertRefused(NOT_CONNECTED, "storePasswordPath cannot be read", url + uri("notes"));
  }

  @Test
  void anObjectThatIsNoKeyIsNotDeserialized() throws Exception {
    try (DataOutputStream file =
        new DataOutputStream(Files.newOutputStream(folder.resolve("odd")))) {
      // The magic number, the version, the number of entries, and the tag of a secret key.
      for (int field : new int[] {0xcececece, 2, 1, 3}) {
        file.writeInt(field);
      }
      file.writeUTF("truststorepassword");
      file.writeLong(0);
      ObjectOutputStream objects = new ObjectOutputStream(file);
      objects.writeObject(new Marker());
      objects.flush();
    }
    assertRefused(NOT_CONNECTED, "Invalid secret key format", url + uri("odd"));
    assertFalse(Marker.wasRead);
  }
}
