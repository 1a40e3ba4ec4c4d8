package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.CANCELLED;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static com.gridsum.jdbc.tests.Listings.rows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.QueryStatistics;
import com.gridsum.jdbc.fixtures.Table;
import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import com.gridsum.jdbc.fixtures.impala.Script;
import com.gridsum.jdbc.fixtures.impala.Script.Stage;
import com.gridsum.jdbc.tests.Background;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hive.jdbc.HiveStatement;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Impala does otherwise than Hive, in each release. */
@ParameterizedClass
@EnumSource(Release.class)
class ServerBehaviourTest extends ImpalaTestBase {
  private static final String INSERT = "insert into t select * from u";
  private static final Duration A_WHILE = Duration.ofMillis(150);

  @Parameter Release release;

  @Test
  void aUrlThatNamesNoMechanismConnectsToThePortWhereSaslHangs() throws Exception {
    Impala impala = impala(release, threeRows());
    Client client = connect(impala.url(), Map.of("user", "ann", "password", "not-for-a-guess"));
    assertEquals(List.of("OpenSession"), impala.server().calls());
    assertFalse(impala.server().requests(TOpenSessionReq.class).get(0).isSetPassword());
    assertEquals(List.of("ann"), client.column("select user()"));
    assertEquals(release.version(), client.connection.getMetaData().getDatabaseProductVersion());
  }

  @Test
  void emptyBatchesInMidResultLoseNoRow() throws Exception {
    Client client = connect(impala(release, Script.rows(Table.counting(5000)).stuttering(3)), "");
    assertEquals(5000, readCounting(client.query(QUERY)));
    assertEquals(
        List.of(), connect(impala(release, Script.rows(Table.counting(0))), "").column(QUERY));
  }

  @Test
  void aQueryThatQueuesAndRunsIsAwaitedWithoutSpinning() throws Exception {
    Impala impala = impala(release, threeRows().queuedFor(A_WHILE).runningFor(A_WHILE));
    assertEquals(ROWS, connect(impala, "?FETCH_ROWS_TIMEOUT_MS=1").column(QUERY));
    int polls = count(impala.server().calls(), "GetOperationStatus");
    assertTrue(polls < 100, polls + " polls");
  }

  @ParameterizedTest
  @EnumSource(Stage.class)
  void anErrorIsRaisedWhereverItFirstShows(Stage stage) throws Exception {
    Impala impala = impala(release, threeRows().failing("Disk I/O error").at(stage));
    Client client = connect(impala, "");
    assertSays("Disk I/O error", assertFailure("HY000", () -> client.query(QUERY)));
    assertUsable(client.connection);
    eventually("the query is closed", () -> impala.openOperations() == 0);
  }

  @Test
  void anErrorAfterRowsFollowsExactlyThoseRows() throws Exception {
    Script script = Script.rows(Table.counting(9000)).failing("Disk I/O error").afterRows(4000);
    ResultSet rows = connect(impala(release, script), "").query(QUERY);
    for (int n = 1; n <= 4000; n++) {
      assertTrue(rows.next());
      assertEquals(n, rows.getInt(1));
    }
    assertSays("Disk I/O error", assertThrows(SQLException.class, rows::next));
  }

  @Test
  void theLastRowFreesTheQueryAndClosingFreesTheSession() throws Exception {
    Impala impala = impala(release, threeRows());
    Client client = connect(impala, "");
    assertEquals(ROWS, client.column(QUERY));
    eventually("the query is closed", () -> impala.openOperations() == 0);
    client.close();
    assertEquals(0, impala.openSessions());
  }

  @Test
  void theLogComesByItsOwnCallAndEatsNoRow() throws Exception {
    Impala impala = impala(release, Script.rows(Table.counting(50_000)).warning("No statistics"));
    ResultSet rows = connect(impala, "").query(QUERY);
    HiveStatement statement = rows.getStatement().unwrap(HiveStatement.class);
    assertHas("No statistics", statement.getQueryLog());
    assertEquals(List.of(), statement.getQueryLog());
    assertEquals(50_000, readCounting(rows));
    assertEquals(lastAttempt(impala).id(), statement.getQueryId());
  }

  @Test
  void aWriteCountsItsRowsOverAllPartitions() throws Exception {
    Impala impala = impala(release, threeRows()).on(INSERT, Script.dml(3, 4).runningFor(A_WHILE));
    Client client = connect(impala, "");
    assertEquals(7, client.update(INSERT));
    assertEquals(List.of(), client.warnings());
    assertEquals(List.of(INSERT), impala.writes());
    eventually("the write is closed", () -> impala.openOperations() == 0);
  }

  @Test
  void rowsThatKuduRejectsRaiseAWarning() throws Exception {
    Client client =
        connect(impala(release, threeRows()).on(INSERT, Script.dml(3).rejecting(2)), "");
    assertEquals(3, client.update(INSERT));
    // Releases before 2.8 have no Kudu.
    assertEquals(
        release.since(2, 8) ? List.of(true) : List.of(),
        client.warnings().stream().map(text -> text.contains("rejected 2 rows")).toList());
  }

  @Test
  void progressComesFromTheLog() throws Exception {
    Client client = connect(impala(release, threeRows().runningFor(Duration.ofHours(1))), "");
    HiveStatement statement = client.prepare(QUERY).unwrap(HiveStatement.class);
    statement.executeAsync(QUERY);
    eventually("it runs", () -> statement.getProgress().toString().equals("RUNNING 0%"));
    statement.cancel();
  }

  @Test
  void theStatisticsHaveEachRetrysLimit() throws Exception {
    Client client = connect(impala(release, threeRows().needing(3L << 30)), "MEM_LIMIT=1g");
    ResultSet rows = client.query(QUERY);
    QueryStatistics statistics = rows.getStatement().unwrap(HiveStatement.class).getStatistics();
    assertEquals(2, statistics.getRetries());
    assertEquals(List.of(2L << 30, 4L << 30), statistics.getMemoryLimits());
  }

  @Test
  void theIdAndTheLogOutliveTheResult() throws Exception {
    Impala impala = impala(release, Script.rows(Table.counting(50_000)).warning("No statistics"));
    ResultSet rows = connect(impala, "").query(QUERY);
    HiveStatement statement = rows.getStatement().unwrap(HiveStatement.class);
    rows.close();
    eventually("the query is closed", () -> impala.openOperations() == 0);
    assertHas("No statistics", statement.getQueryLog());
    assertEquals(lastAttempt(impala).id(), statement.getQueryId());
  }

  @Test
  void aRowThatIsDeletedAndWrittenAnewCountsOnce() throws Exception {
    Script delete = release == Release.CURRENT ? Script.dml(0).deleting(4) : Script.dml(4);
    Impala impala =
        impala(release, threeRows())
            .on("update t set a = 1", Script.dml(5).deleting(5))
            .on("delete from t", delete);
    Client client = connect(impala, "");
    assertEquals(5, client.update("update t set a = 1"));
    assertEquals(4, client.update("delete from t"));
  }

  @Test
  void aFailedWriteGivesItsReasonAndLeavesNoDoubt() throws Exception {
    Impala impala =
        impala(release, threeRows()).on(INSERT, Script.dml(1).failing("Quota exceeded"));
    SQLException failure = assertFailure("HY000", () -> connect(impala, "").update(INSERT));
    assertSays("Quota exceeded", failure);
    assertLacks("unknown", failure);
  }

  @Test
  void ddlCountsZeroAndHasASummaryWhereTheServerGivesOne() throws Exception {
    Client client = connect(impala(release, threeRows()), "");
    assertEquals(0, client.update("create table t (id int)"));
    client.prepare("drop table t");
    assertEquals(release.since(2, 12), client.execute());
  }

  @Test
  void datesAndBytesAreWrittenAsTheReleaseReadsThem() throws Exception {
    Connection connection = connect(impala(release, threeRows()), "").connection;
    PreparedStatement statement = connection.prepareStatement("select ?, ?");
    statement.setDate(1, Date.valueOf("2020-01-02"));
    statement.setBytes(2, new byte[] {'a', 0});
    ResultSet row = statement.executeQuery();
    assertTrue(row.next());
    assertEquals(Date.valueOf("2020-01-02"), row.getDate(1));
    assertArrayEquals(new byte[] {'a', 0}, row.getBytes(2));
    ResultSetMetaData columns = row.getMetaData();
    assertEquals(release.since(3, 3) ? Types.DATE : Types.TIMESTAMP, columns.getColumnType(1));
    assertEquals(release.since(4, 2) ? Types.BINARY : Types.VARCHAR, columns.getColumnType(2));
  }

  @Test
  void keysAreListedWhereTheReleaseHasThem() throws Exception {
    Client client = connect(impala(release, threeRows()), "");
    client.run("create table t (id int)");
    ResultSet keys = client.connection.getMetaData().getPrimaryKeys(null, "default", "T");
    assertEquals(
        release.since(3, 4) ? List.of("id 1") : List.of(), rows(keys, "COLUMN_NAME", "KEY_SEQ"));
  }

  @ParameterizedTest
  @ValueSource(ints = {100_000, 3000})
  void aScrollableResultIsReadTwiceWithinTheServersCache(int cache) throws Exception {
    Impala impala = impala(release, Script.rows(Table.counting(3000))).withResultCacheOf(cache);
    Statement statement =
        connect(impala, "")
            .connection
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    ResultSet rows = statement.executeQuery(QUERY);
    assertEquals(3000, readCounting(rows));
    rows.beforeFirst();
    assertEquals(3000, readCounting(rows));
    assertEquals(1, impala.attempts().size());

    impala.on(QUERY, Script.rows(Table.counting(cache + 1)));
    ResultSet tooMany = statement.executeQuery(QUERY);
    assertEquals(cache + 1, readCounting(tooMany));
    assertSays(
        "cache exceeded",
        assertThrows(
            SQLException.class,
            () -> {
              tooMany.beforeFirst();
              tooMany.next();
            }));
  }

  @Test
  void aQueryWhoseFetchHoldsTheSocketGivesItsIdAndLogAndIsCancelled() throws Exception {
    Impala impala = impala(release, threeRows().runningFor(Duration.ofHours(1)));
    Client client = connect(impala, "?FETCH_ROWS_TIMEOUT_MS=0");
    HiveStatement statement = client.prepare(QUERY).unwrap(HiveStatement.class);
    Background<Boolean> running = Background.start(client::execute);
    eventually("the query runs", () -> impala.server().calls().contains("GetOperationStatus"));
    assertEquals(lastAttempt(impala).id(), statement.getQueryId());
    assertHas("0% Complete", Background.start(statement::getQueryLog).result());
    statement.cancel();
    running.failure(CANCELLED);
    assertUsable(client.connection);
    eventually("the query is closed", () -> impala.openOperations() == 0);
  }
}
