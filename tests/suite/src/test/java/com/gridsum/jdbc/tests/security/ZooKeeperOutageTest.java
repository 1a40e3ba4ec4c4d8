package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.gridsum.jdbc.fixtures.Authority;
import com.gridsum.jdbc.fixtures.Authority.Holder;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.TlsFront;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What ZooKeeper has published still protects a connection once ZooKeeper is gone. */
class ZooKeeperOutageTest {
  private static final String TLS = ";hive.server2.use.SSL=true";

  private final ScriptedServer server = ScriptedServer.start(new HiveHandler());
  private final ScriptedServer plain = ScriptedServer.start(new HiveHandler());
  private OneNode zooKeeper;
  private TlsFront front;
  private Proxy primary;

  @BeforeEach
  void start() throws Exception {
    zooKeeper = new OneNode();
    front = new TlsFront(server.port(), Holder.SERVER, "TLSv1.3");
    primary = Proxy.to(front.port());
  }

  @AfterEach
  void stop() throws IOException {
    zooKeeper.socket.close();
    primary.close();
    front.close();
    server.close();
    plain.close();
  }

  private String url(int backupPort) {
    return Loopback.url(zooKeeper.socket.getLocalPort())
        + ";serviceDiscoveryMode=zooKeeper;password=secret;BACK_UP=localhost:"
        + backupPort;
  }

  private static String stores() throws Exception {
    Authority authority = Authority.shared();
    return authority.urlKeys("JKS").replace(";ssl=true", "")
        + ";sslKeyStore=%s;keyStorePassword=%s"
            .formatted(authority.keyStore(Holder.EC_CLIENT, "JKS"), Authority.PASSWORD);
  }

  private void lose(Connection connection) throws Exception {
    primary.close();
    eventually("the link is gone", () -> !connection.isValid(1));
  }

  @Test
  void aBackupIsDialledWithThePublishedTlsByOldAndNewConnections() throws Exception {
    zooKeeper.list(primary.port(), TLS);
    String url = url(front.port()) + stores();
    try (Connection connection = DriverManager.getConnection(url)) {
      zooKeeper.socket.close();
      lose(connection);
      assertUsable(connection);
      assertSays("Reconnected to localhost:" + front.port(), connection.getWarnings());
    }
    try (Connection later = DriverManager.getConnection(url)) {
      assertUsable(later);
    }
  }

  @Test
  void aBackupIsNotDialledWithoutThePublishedPrincipal() throws Exception {
    zooKeeper.list(
        Loopback.freePort(),
        ";hive.server2.authentication=KERBEROS"
            + ";hive.server2.authentication.kerberos.principal=hive/_HOST@R");
    String url = url(plain.port()) + ";kerberosAuthType=fromSubject";
    assertRefused(AuthenticationChecks.REFUSED, "Kerberos", url);
    zooKeeper.socket.close();
    assertRefused(AuthenticationChecks.REFUSED, "Kerberos", url);
    assertEquals(List.of(), plain.calls());
  }

  @Test
  void aConnectionThatHadTlsDoesNotMoveToAServerListedWithout() throws Exception {
    zooKeeper.list(primary.port(), TLS);
    try (Connection connection = DriverManager.getConnection(url(plain.port()) + stores())) {
      zooKeeper.list(plain.port(), ";hive.server2.use.SSL=false");
      lose(connection);
      assertSays("without the TLS", assertFailure(NOT_CONNECTED, () -> assertUsable(connection)));
      assertEquals(0, plain.acceptedConnections());
    }
  }

  @Test
  void ifZooKeeperWasNeverHeardTheUrlMustSayWhetherThePasswordNeedsTls() throws Exception {
    zooKeeper.socket.close();
    String url = url(plain.port());
    assertSays(
        "add ssl=true or ssl=false",
        assertThrows(SQLException.class, () -> DriverManager.getConnection(url)));
    assertEquals(0, plain.acceptedConnections());
    try (Connection connection = DriverManager.getConnection(url + ";ssl=false")) {
      assertUsable(connection);
    }
  }

  /** A ZooKeeper that lists one server, as a real Hive would not publish it on demand. */
  private static final class OneNode {
    final ServerSocket socket = new ServerSocket();
    private volatile String data;

    OneNode() throws IOException {
      socket.bind(Loopback.freshAddress());
      Thread thread = new Thread(this::serve);
      thread.setDaemon(true);
      thread.start();
    }

    void list(int port, String more) {
      data = "hive.server2.instance.uri=localhost:" + port + more;
    }

    private void serve() {
      while (!socket.isClosed()) {
        try (Socket client = socket.accept()) {
          DataInputStream in = new DataInputStream(client.getInputStream());
          DataOutputStream out = new DataOutputStream(client.getOutputStream());
          // The greeting, the list of children and the child's data, each after 16 bytes of header.
          for (byte[] body : List.of(new byte[0], text(1, "serverUri=one"), text(0, data))) {
            in.readNBytes(in.readInt());
            out.writeInt(16 + body.length);
            out.write(new byte[16]);
            out.write(body);
          }
          in.readAllBytes();
        } catch (IOException left) {
          // The client has gone, or the test has closed the port.
        }
      }
    }

    /** A text with its length, inside a list if the count is 1. */
    private static byte[] text(int count, String text) {
      byte[] bytes = text.getBytes(UTF_8);
      ByteBuffer out = ByteBuffer.allocate(4 * count + 4 + bytes.length);
      return (count == 0 ? out : out.putInt(count)).putInt(bytes.length).put(bytes).array();
    }
  }
}
