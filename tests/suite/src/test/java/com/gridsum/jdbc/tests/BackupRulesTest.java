package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.count;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.impala.GridSumJDBCConf;
import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hive.jdbc.HiveDataSource;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of switching servers that a real server will not show on demand. */
class BackupRulesTest {
  private static final Table ONE = Table.counting(1);

  @TempDir Path folder;

  private final HiveHandler first =
      new HiveHandler().on("select slow", Answer.rows(ONE).runningFor(Duration.ofHours(1)));
  private final HiveHandler second = new HiveHandler().on("select slow", Answer.rows(ONE));
  private final ScriptedServer primaryServer = ScriptedServer.start(first);
  private final ScriptedServer backupServer = ScriptedServer.start(second);
  private final Proxy primary = Proxy.to(primaryServer.port());
  private final Proxy backup = Proxy.to(backupServer.port());
  private final String backupAddress = "127.0.0.1:" + backup.port();

  @AfterEach
  void stop() throws IOException {
    configure("");
    primary.close();
    backup.close();
    primaryServer.close();
    backupServer.close();
  }

  private void configure(String file) throws IOException {
    GridSumJDBCConf.reLoad(Files.writeString(folder.resolve("conf.properties"), file).toString());
  }

  private Connection connect(String keys) throws SQLException {
    HiveDataSource source = new HiveDataSource();
    source.setUrl(primary.url() + ";auth=plain;BACK_UP=" + backupAddress + keys);
    return source.getConnection();
  }

  private static void kill(Proxy proxy, Connection connection) throws Exception {
    proxy.close();
    eventually("the link is gone", () -> !connection.isValid(1));
  }

  private List<String> onBackup() {
    return backupServer.requests(TExecuteStatementReq.class).stream()
        .map(TExecuteStatementReq::getStatement)
        .toList();
  }

  private Background<ResultSet> cutUnderASlowQuery(PreparedStatement statement) throws Exception {
    Background<ResultSet> query = Background.start(statement::executeQuery);
    eventually("it runs", () -> primary.calls().contains("GetOperationStatus"));
    primary.close();
    return query;
  }

  @Test
  void aQueryUnderWayFailsAndTheNextStatementRunsOnTheBackup() throws Exception {
    try (Connection connection = connect("")) {
      cutUnderASlowQuery(connection.prepareStatement("select slow")).failure(Checks.READ_CUT);
      assertUsable(connection);
      assertEquals(List.of("select 1"), onBackup());
    }
  }

  @Test
  void withRetryReadsItRunsAgainInstead() throws Exception {
    try (Connection connection = connect(";retryReads=true")) {
      PreparedStatement statement = connection.prepareStatement("select slow");
      assertEquals(1, Checks.readCounting(cutUnderASlowQuery(statement).result()));
      assertSays("Reconnected to " + backupAddress, statement.getWarnings());
    }
  }

  @Test
  void anOldHiveGetsTheStateWithoutBlockComments() throws Exception {
    String create = "create temporary macro m() /* why */ 1";
    String blanked = create.replace("/* why */", "         ");
    first.on(create, Answer.update(0));
    HiveHandler old =
        new HiveHandler() {
          @Override
          public TOpenSessionResp openSession(TOpenSessionReq request) throws TException {
            TOpenSessionResp reply = super.openSession(request);
            reply.setConfiguration(Map.of());
            return reply;
          }
        }.on(blanked, Answer.update(0));
    try (ScriptedServer oldServer = ScriptedServer.start(old);
        Connection connection =
            DriverManager.getConnection(
                primary.url() + ";auth=plain;BACK_UP=127.0.0.1:" + oldServer.port())) {
      connection.createStatement().execute(create);
      kill(primary, connection);
      assertUsable(connection);
      assertEquals(blanked, oldServer.requests(TExecuteStatementReq.class).get(0).getStatement());
    }
  }

  @Test
  void theNewSessionGetsTheUserAndThenTheStateInItsOrder() throws Exception {
    List<String> state = List.of("set role admin", "add jar a.jar", "use d", "set k=1");
    first.on("add jar a.jar", Answer.update(0));
    second.on("add jar a.jar", Answer.update(0));
    try (Connection connection = connect(";DelegationUID=bob")) {
      for (String sql : state) {
        connection.createStatement().execute(sql);
      }
      kill(primary, connection);
      assertUsable(connection);
      assertEquals(state, onBackup().subList(0, state.size()));
      TOpenSessionReq opened = backupServer.requests(TOpenSessionReq.class).get(0);
      assertEquals("bob", opened.getConfiguration().get("hive.server2.proxy.user"));
    }
  }

  @Test
  void aReplayThatFailsClosesTheConnection() throws Exception {
    first.on("add jar a.jar", Answer.update(0));
    try (Connection connection = connect("")) {
      connection.createStatement().execute("add jar a.jar");
      kill(primary, connection);
      assertSays(
          "statement 1 of its state failed",
          assertFailure("08006", () -> assertUsable(connection)));
      assertTrue(connection.isClosed());
      eventually("the new session is closed", () -> second.openSessions() == 0);
    }
  }

  @Test
  void aFullJournalClosesTheConnection() throws Exception {
    try (Connection connection = connect("")) {
      connection.createStatement().execute("set k=" + "x".repeat(1 << 20));
      kill(primary, connection);
      assertSays(
          "more than the journal holds", assertFailure("08006", () -> assertUsable(connection)));
    }
  }

  @Test
  void anSqlErrorNeverSwitches() throws SQLException {
    try (Connection connection = connect("")) {
      assertFailure("42000", () -> Checks.column(connection, "select 'Invalid SessionHandle'"));
      assertUsable(connection);
      assertNull(connection.getWarnings());
      assertEquals(0, backup.acceptedLinks());
    }
  }

  @Test
  void withNoHostAnsweringEachIsNamedAndTheNextStatementTriesAgain() throws Exception {
    configure("backup.timeout=1");
    try (Connection connection = connect("")) {
      backup.silence();
      kill(primary, connection);
      SQLException failure = assertFailure(Checks.NOT_CONNECTED, () -> assertUsable(connection));
      assertSays(backupAddress + ": no session within", failure);
      assertSays("127.0.0.1:" + primary.port() + ": Connection refused", failure);
      assertEquals(2, backup.acceptedLinks(), "one to sign in on, and one to ask if it is alive");
      assertFalse(connection.isClosed());
      configure("");
      backup.resume();
      assertUsable(connection);
    }
  }

  @Test
  void aSilentHostUsesOnlyItsShareAndIsThenTriedLastByEveryConnection() throws Exception {
    configure("backup.timeout=3");
    primary.silence();
    try (Connection one = connect("")) {
      assertSays("no session within", one.getWarnings());
      int tries = primary.acceptedLinks();
      try (Connection other = connect("")) {
        assertSays("has failed lately", other.getWarnings());
        assertEquals(tries, primary.acceptedLinks());
      }
    }
  }

  @Test
  void theUrlsOwnListFeedsTheSameMechanism() throws Exception {
    try (Connection connection =
        Checks.connect("jdbc:hive2://127.0.0.1:" + primary.port() + "," + backupAddress + "/")) {
      kill(primary, connection);
      assertUsable(connection);
      assertEquals(List.of("select 1"), onBackup());
    }
  }

  @Test
  void withOneHostItReconnectsThere() throws Exception {
    try (Connection connection = Checks.connect(primary.url())) {
      primary.cut();
      eventually("the link is gone", () -> !connection.isValid(1));
      assertUsable(connection);
      assertEquals(2, count(primaryServer.calls(), "OpenSession"));
    }
  }

  @Test
  void setNamesABackupWithoutTellingTheServer() throws Exception {
    try (Connection connection = Checks.connect(primary.url());
        Statement statement = connection.createStatement()) {
      assertSays(
          "primary itself",
          assertFailure("HY024", () -> statement.execute("set back_up=127.0.0.1")));
      assertTrue(statement.execute("SET BACK_UP = '" + backupAddress + "';"));
      assertFalse(primaryServer.calls().contains("ExecuteStatement"));
      kill(primary, connection);
      assertUsable(connection);
    }
  }
}
