package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.gridsum.impala.GridSumJDBCConf;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Loopback;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.ScriptedServer.Transport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Servers that are healthy, and slower to open a session than their share of a search. */
class SlowHostsTest {
  @TempDir Path folder;

  private final List<ScriptedServer> servers = new ArrayList<>();
  private final AtomicInteger passwords = new AtomicInteger();

  @AfterEach
  void stop() throws IOException {
    configure("");
    servers.forEach(ScriptedServer::close);
  }

  private void configure(String file) throws IOException {
    GridSumJDBCConf.reLoad(Files.writeString(folder.resolve("conf.properties"), file).toString());
  }

  private ScriptedServer start(Transport transport, long signInMillis, long sessionMillis) {
    HiveHandler slow =
        new HiveHandler() {
          @Override
          public boolean isValidLogin(String user, String password) {
            passwords.incrementAndGet();
            return pause(signInMillis);
          }

          @Override
          public TOpenSessionResp openSession(TOpenSessionReq request) throws TException {
            pause(sessionMillis);
            return super.openSession(request);
          }
        };
    ScriptedServer server = ScriptedServer.start(transport, slow);
    servers.add(server);
    return server;
  }

  /** False if the server was closed meanwhile. */
  private static boolean pause(long millis) {
    try {
      Thread.sleep(millis);
      return true;
    } catch (InterruptedException closed) {
      return false;
    }
  }

  private String urlOfAll() {
    return servers.stream()
        .map(server -> Loopback.HOST + ":" + server.port())
        .collect(Collectors.joining(",", "jdbc:hive2://", "/;user=a;password=b"));
  }

  @ParameterizedTest
  @CsvSource({
    "SASL_PLAIN, '', 0, 4000, 1",
    "SASL_PLAIN, '', 4000, 0, 1",
    "BARE_LENIENT, '', 0, 4000, 0",
    "BARE, ;auth=noSasl, 0, 4000, 0"
  })
  void theFirstOfTenIsWaitedForAndAloneSeesThePassword(
      Transport transport, String keys, long signIn, long session, int signIns) throws Exception {
    for (int i = 0; i < 10; i++) {
      start(transport, signIn, session);
    }
    try (Connection connection = DriverManager.getConnection(urlOfAll() + keys)) {
      assertUsable(connection);
    }
    assertEquals(signIns, passwords.get());
    servers.stream().skip(1).forEach(other -> assertEquals(0, other.acceptedConnections()));
  }

  @Test
  void aReconnectWaitsPastTheSearchsTimeForAHostThatAnswers() throws Exception {
    configure("backup.timeout=1");
    try (Proxy proxy = Proxy.to(start(Transport.SASL_PLAIN, 0, 1500).port());
        Connection connection = Checks.connect(proxy.url())) {
      proxy.cut();
      eventually("the link is gone", () -> !connection.isValid(1));
      assertUsable(connection);
    }
  }

  @Test
  void aHostThatUsesUpTheLoginTimeoutIsThenTriedLast() throws Exception {
    start(Transport.SASL_PLAIN, 0, 600_000);
    start(Transport.SASL_PLAIN, 0, 0);
    assertThrows(SQLTimeoutException.class, () -> Checks.connect(urlOfAll() + ";loginTimeout=2"));
    try (Connection connection = Checks.connect(urlOfAll())) {
      assertSays("has failed lately", connection.getWarnings());
    }
  }
}
