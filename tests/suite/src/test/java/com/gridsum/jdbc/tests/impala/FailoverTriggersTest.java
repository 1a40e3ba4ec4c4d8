package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.fixtures.impala.Sizes.MB;
import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.fixtures.Table;
import com.gridsum.jdbc.fixtures.impala.Attempt;
import com.gridsum.jdbc.fixtures.impala.Health;
import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import com.gridsum.jdbc.fixtures.impala.Script;
import com.gridsum.jdbc.tests.Background;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The replies of Impala's that send a connection to another server or session, and those that do
 * not.
 */
class FailoverTriggersTest extends EveryEntryPointTestBase {
  private static final String INSERT = "insert into t select * from u";

  @ParameterizedTest
  @CsvSource({"V2_5, NOT_READY", "V2_7, OFFLINE", "V3_4, SHUTTING_DOWN", "CURRENT, SHUTTING_DOWN"})
  void aStatementThatWasTurnedAwayRunsOnTheBackupInTheSameState(Release release, Health health)
      throws Exception {
    Impala primary = server(release);
    Impala backup = server(release);
    Client client = connect(primary, backupKey(backup) + ";REQUEST_POOL=etl;MEM_LIMIT=100mb");
    client.run("USE hr", "SET MEM_LIMIT=300mb");
    primary.setHealth(health);

    assertEquals(2, client.update(INSERT));
    assertHas("Reconnected to 127.0.0.1:" + backup.port(), client.warnings());
    assertEquals(List.of(), primary.writes());
    assertEquals(List.of(INSERT), backup.writes());
    Attempt write = lastAttempt(backup);
    assertEquals(
        List.of("hr", "etl", 300 * MB), List.of(write.database(), write.pool(), write.memLimit()));
    eventually("the old session is closed", () -> primary.openSessions() == 0);
  }

  @Test
  void soDoesOneWhoseLiteralsDependOnTheVersion() throws Exception {
    Impala primary = server(Release.CURRENT);
    Connection connection = connect(primary, backupKey(impala())).connection;
    PreparedStatement statement = connection.prepareStatement("select ?");
    statement.setInt(1, 7);
    primary.setHealth(Health.SHUTTING_DOWN);
    assertEquals(List.of("7"), column(statement.executeQuery()));
  }

  @Test
  void aBackupThatIsNotReadyEitherIsPassedOver() throws Exception {
    List<Impala> all = Stream.generate(() -> server(Release.V2_7)).limit(3).toList();
    Client client = connect(all.get(0), backupKey(all.get(1)) + ",127.0.0.1:" + all.get(2).port());
    all.get(0).setHealth(Health.NOT_READY);
    all.get(1).setHealth(Health.NOT_READY);
    assertEquals(2, client.update(INSERT));
    assertEquals(List.of(INSERT), all.get(2).writes());
  }

  @Test
  void aPrimaryThatIsShuttingDownAtConnectIsPassedOver() throws Exception {
    Impala primary = server(Release.CURRENT);
    primary.setHealth(Health.SHUTTING_DOWN);
    Client client = connect(primary, backupKey(impala()));
    assertHas("being shut down", client.connection.getWarnings());
    assertEquals(ROWS, client.column(QUERY));
  }

  @Test
  void metadataCallsFailOverAndAnOpenResultIsStillRead() throws Exception {
    Impala primary = impala(Release.V3_4, Script.rows(Table.counting(50_000)));
    Client client = connect(primary, backupKey(server(Release.V3_4)));
    ResultSet open = client.query(QUERY);
    primary.setHealth(Health.SHUTTING_DOWN);
    assertEquals(List.of("default", "hr"), column(client.connection.getMetaData().getSchemas()));
    assertEquals(50_000, readCounting(open));
  }

  @Test
  void whenNoServerTakesItTheNextStatementTriesAgain() throws Exception {
    Impala primary = server(Release.V2_7);
    Impala backup = server(Release.V2_7);
    Client client = connect(primary, backupKey(backup));
    primary.setHealth(Health.NOT_READY);
    backup.setHealth(Health.OFFLINE);
    SQLException failure = assertFailure(NOT_CONNECTED, () -> client.update(INSERT));
    assertSays(primary.port() + " takes no statements", failure);
    assertSays(backup.port() + " takes no statements", failure);
    primary.setHealth(Health.READY);
    assertEquals(2, client.update(INSERT));
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void anExpiredSessionIsReopenedOnTheSameHost(Release release) throws Exception {
    Impala primary = server(release);
    Client client = connect(primary, backupKey(impala()));
    client.run("USE hr");
    primary.expireSessions();
    assertEquals(2, client.update(INSERT));
    assertEquals("hr", lastAttempt(primary).database());
    assertHas("session expired", client.warnings());
  }

  @ParameterizedTest
  @CsvSource({
    "V2_5, " + QUERY + ", 08S02",
    "CURRENT, " + QUERY + ", 08S02",
    "V2_7, " + INSERT + ", 08007",
    "CURRENT, " + INSERT + ", 08007"
  })
  void aStatementThatDiesWithItsSessionIsNotRunAgain(Release release, String sql, String state)
      throws Exception {
    Duration forever = Duration.ofHours(1);
    Impala impala =
        impala(release, threeRows().runningFor(forever))
            .on(INSERT, Script.dml(1).runningFor(forever));
    Client client = connect(impala, "");
    client.prepare(sql);
    Background<Boolean> running = Background.start(client::execute);
    eventually("it runs", () -> impala.server().calls().contains("GetOperationStatus"));
    impala.expireSessions();
    running.failure(state);
    assertEquals(1, impala.attempts().size());
    assertUsable(client.connection);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Failed due to unreachable impalad(s): executor-1:27000",
        "Query 1:2 expired due to execution time limit of 1s000ms",
        "AnalysisException: Could not resolve column 'Server is being shut down'"
      })
  void anErrorOfTheQueryIsNoReasonToLeave(String text) throws Exception {
    Impala primary = impala(Release.CURRENT, threeRows().failing(text));
    Client client = connect(primary, backupKey(impala()));
    assertSays(text, assertFailure("HY000", () -> client.query(QUERY)));
    assertUsable(client.connection);
    assertEquals(1, count(primary.server().calls(), "OpenSession"));
    assertEquals("select 1", lastAttempt(primary).sql());
  }

  private Impala server(Release release) {
    return impala(release, threeRows()).withDatabases("hr").on(INSERT, Script.dml(2));
  }

  private static String backupKey(Impala backup) {
    return "BACK_UP=127.0.0.1:" + backup.port();
  }
}
