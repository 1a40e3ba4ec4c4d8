package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.fixtures.impala.Sizes.GB;
import static com.gridsum.jdbc.fixtures.impala.Sizes.MB;
import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.CANCELLED;
import static com.gridsum.jdbc.tests.Checks.TIMED_OUT;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import com.gridsum.jdbc.fixtures.impala.Script;
import com.gridsum.jdbc.fixtures.impala.Script.Stage;
import com.gridsum.jdbc.tests.Background;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Running again after running out of memory. */
class RetryTest extends EveryEntryPointTestBase {
  private static final String LIMIT = "MEM_LIMIT=100mb;";

  @ParameterizedTest
  @EnumSource(Release.class)
  void aQueryRunsAgainWhereverItsFailureShows(Release release) throws Exception {
    for (Stage stage : Stage.values()) {
      Impala impala = impala(release, threeRows().needing(400 * MB).at(stage));
      Client client = connect(impala, LIMIT);
      assertEquals(ROWS, client.column(QUERY));
      assertEquals(2, client.warnings().size());
      assertHas("under 200.00 MB; retry 2 has 400.00 MB", client.warnings().get(1));
      assertEquals(QUERY + "\n--gs-annotation {\"retry\":2}", lastAttempt(impala).sql());
      client.column("select 1");
      assertEquals(List.of(100, 200, 400, 100), limits(impala));
      eventually("every attempt is closed", () -> impala.openOperations() == 0);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MEMORY LIMIT EXCEEDED",
        "Cannot perform hash join at node with id 2. Repartitioning did not reduce the size of a spilled partition.",
        "cannot perform aggregate join",
        "Memory limit exceeded\nThe memory limit is set too low to initialize spilling operator (id=2). The minimum required memory to spill this operator is 80.00 MB."
      })
  void theDefaultTextsAreRecognised(String text) throws Exception {
    Impala impala = impala(Release.V2_7, threeRows().needing(400 * MB).failing(text));
    assertEquals(ROWS, connect(impala, LIMIT).column(QUERY));
    assertEquals(List.of(100, 200, 400), limits(impala));
  }

  @Test
  void theFileReplacesThoseTextsAndTheMultiple() throws Exception {
    conf("impala.oom.exception=Null-Aware Anti-Join", "impala.retry.memory.multiple=3");
    String text = "Unable to perform Null-Aware Anti-Join. Could not get enough reservation";
    assertEquals(
        List.of(100, 300, 900, 2700), limitsUntilFailure(threeRows().failing(text), LIMIT));
    assertEquals(List.of(100), limitsUntilFailure(threeRows().needing(GB), LIMIT));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Memory limit exceeded: x could not allocate 8.00 MB without exceeding limit.\nMemory left in process limit: -1.00 MB\nMemory left in query limit: 20.00 MB\nQuery(1:2): Limit=100.00 MB\nProcess: memory limit exceeded. Limit=8.00 GB",
        "Failed to get minimum memory reservation of 34.00 MB on daemon h:1 for query 1:2 due to following error: Memory limit exceeded. Memory is likely oversubscribed.",
        "Rejected query from pool p: minimum memory reservation on backend 'h' is greater than memory available to the query for buffer reservations. Increase the buffer_pool_limit to 1.00 GB.",
        "Rejected query from pool p: minimum memory reservation needed is greater than pool max mem resources.",
        "Rejected query from pool p: request memory needed 9.00 GB is greater than pool max mem resources 8.00 GB.",
        "Rejected query from pool p: request memory needed 9.00 GB per node is greater than process mem limit 8.00 GB.",
        "Rejected query from pool p: queue full, limit=1, num_queued=1",
        "Rejected query from pool p: disabled by pool max mem resources set to 0",
        "Rejected query from pool p: Admission rejected due to memory pressure in admissiond.",
        "Admission for query exceeded timeout 60000ms in pool p. Queued reason: Not enough memory available on host h",
        "Row of size 1.00 MB could not be materialized by SORT_NODE. Increase the max_row_size query option",
        "Memory allocation of 8388608 bytes failed",
        "Unexpected error allocating 8388608 byte buffer: Cannot allocate memory",
        "ParseException: Syntax error in line 1:\nselect 'memory limit exceeded' frm t"
      })
  void whatMoreMemoryCannotCureFailsAtOnceWhateverTheTexts(String text) throws Exception {
    conf("impala.oom.exception=memory,rejected,materialized");
    assertEquals(List.of(100), limitsUntilFailure(threeRows().failing(text), LIMIT));
  }

  @ParameterizedTest
  @EnumSource(names = {"V3_4", "CURRENT"})
  void aStatedMinimumIsMetWithAMarginIfThatIsMore(Release release) throws Exception {
    Impala impala = impala(release, threeRows().reserving(1000 * MB));
    connect(impala, LIMIT).run(QUERY);
    connect(impala, "MEM_LIMIT=900mb").run(QUERY);
    connect(impala.withPool("", 100 * MB, 0), "").run(QUERY);
    assertEquals(List.of(100, 1100, 900, 1800, 0, 1100), limits(impala));
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void theLastLimitIsTheOneThatTheErrorStates(Release release) throws Exception {
    Impala impala = impala(release, threeRows().needing(500 * MB)).withPool("etl", 300 * MB, 0);
    assertEquals(ROWS, connect(impala, "REQUEST_POOL=etl").column(QUERY));
    assertEquals(List.of(0, 600), limits(impala));
  }

  @Test
  void theLastAttemptMayBeExactlyTheCap() throws Exception {
    assertEquals(
        List.of(400, 800, 1024),
        limitsUntilFailure(threeRows().needing(9 * GB), "MEM_LIMIT=400mb;MAX_RETRY_MEM=1"));
    assertEquals(List.of(6144), limitsUntilFailure(threeRows().needing(9 * GB), "MEM_LIMIT=6g"));
  }

  @Test
  void withNoLimitThereIsNothingToRaise() throws Exception {
    assertEquals(List.of(0), limitsUntilFailure(threeRows().failing("Memory limit exceeded"), ""));
  }

  @Test
  void aLimitThatThePoolClampsEndsTheRetries() throws Exception {
    for (Script script : List.of(threeRows().needing(GB), threeRows().reserving(150 * MB))) {
      Impala impala = impala(Release.V3_4, script).withPool("", 0, 100 * MB);
      connect(impala, LIMIT).failure(QUERY);
      assertEquals(List.of(100, 200), limits(impala));
    }
  }

  @Test
  void retryCountBoundsTheRetriesAndTheFileCapsIt() throws Exception {
    Script greedy = threeRows().needing(9 * GB);
    assertEquals(4, limitsUntilFailure(greedy, LIMIT).size());
    assertEquals(1, limitsUntilFailure(greedy, LIMIT + "RETRY_COUNT=0").size());
    assertEquals(6, limitsUntilFailure(greedy, LIMIT + "RETRY_COUNT=5").size());
    conf("impala.retry.max.count=2");
    assertEquals(3, limitsUntilFailure(greedy, LIMIT).size());
    assertEquals(3, limitsUntilFailure(greedy, LIMIT + "RETRY_COUNT=5").size());
    assertEquals(2, limitsUntilFailure(greedy, LIMIT + "RETRY_COUNT=1").size());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "insert into t select * from u",
        "with w as (select 1) insert /* +shuffle */ into t select * from w",
        "create table t as select * from u",
        "compute stats t"
      })
  void aWriteNeverRunsAgain(String sql) throws Exception {
    Impala impala = impala().on(sql, Script.dml(1).needing(200 * MB));
    assertSays("Memory limit exceeded", connect(impala, LIMIT).failure(sql));
    assertEquals(List.of(100), limits(impala));
  }

  @Test
  void norDoesAQueryWhoseRowsHaveReachedTheApplication() throws Exception {
    Impala impala = impala(Release.CURRENT, threeRows().needing(200 * MB).afterRows(1));
    ResultSet rows = connect(impala, LIMIT).query(QUERY);
    assertTrue(rows.next());
    assertSays("Memory limit exceeded", assertThrows(SQLException.class, rows::next));
    assertEquals(List.of(100), limits(impala));
  }

  @Test
  void cancelEndsALaterAttempt() throws Exception {
    Impala impala =
        impala(
            Release.CURRENT,
            threeRows().needing(200 * MB).at(Stage.EXECUTE).runningFor(Duration.ofHours(1)));
    Client client = connect(impala, LIMIT);
    Statement statement = client.prepare(QUERY);
    Background<Boolean> running = Background.start(client::execute);
    eventually("the retry runs", () -> impala.openOperations() == 1);
    statement.cancel();
    running.failure(CANCELLED);
    eventually("the retry is closed", () -> impala.openOperations() == 0);
    assertEquals(List.of(100, 200), limits(impala));
  }

  @Test
  void theTimeoutSpansAllAttempts() throws Exception {
    Impala impala =
        impala(Release.CURRENT, threeRows().needing(800 * MB).runningFor(Duration.ofMillis(400)));
    Client client = connect(impala, LIMIT);
    client.prepare(QUERY).setQueryTimeout(1);
    assertFailure(TIMED_OUT, client::execute);
  }

  @Test
  void theFinalExceptionHasTheServersTextAndTheLimits() throws Exception {
    Impala impala = impala(Release.CURRENT, threeRows().needing(9 * GB));
    SQLException failure = connect(impala, "MEM_LIMIT=300mb;RETRY_COUNT=2").failure(QUERY);
    assertSays("Memory limit exceeded: Failed to allocate row batch", failure);
    assertSays("Memory limits tried: 300.00 MB, 600.00 MB, 1.17 GB", failure);
  }

  private List<Integer> limitsUntilFailure(Script script, String keys) throws SQLException {
    Impala impala = impala(Release.CURRENT, script);
    connect(impala, keys).failure(QUERY);
    return limits(impala);
  }
}
