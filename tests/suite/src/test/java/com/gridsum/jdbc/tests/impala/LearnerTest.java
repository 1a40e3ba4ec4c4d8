package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.fixtures.impala.Sizes.MB;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.fixtures.impala.Impala;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory limits that the driver learns from its retries. */
class LearnerTest extends EveryEntryPointTestBase {
  private static final AtomicInteger TABLES = new AtomicInteger();
  private static final String LEARNING = "PREDICT_MEM_AUTO=true;MEM_LIMIT=100mb;";

  // What is learned lasts as long as the JVM, in which a port may come up again.
  private final String sql = "select n from t" + TABLES.incrementAndGet() + " where id = 1";
  private final Impala impala = server();

  @Test
  void aQueryThatNeedsFourTimesItsLimitTakesThreeAttemptsAndThenOne() throws Exception {
    assertEquals(ROWS, connect(impala, LEARNING).column(sql));
    assertEquals(List.of(100, 200, 400), limits(impala));
    Client another = connect(impala, LEARNING);
    assertEquals(
        ROWS, another.column(sql.toUpperCase(Locale.ROOT).replace("= 1", "=  77 -- again")));
    assertEquals(List.of(100, 200, 400, 400), limits(impala));
    assertEquals(List.of(), another.warnings());
    assertHas("\n--gs-annotation {\"learned\":400}", lastAttempt(impala).sql());
    another.run(QUERY);
    assertEquals(100, last(limits(impala)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET REQUEST_POOL=other",
        "USE hr",
        "SET PREDICT_MEM_CLUSTER=other",
        "SET PREDICT_MEM_AUTO=false"
      })
  void aLessonHoldsOnlyWhereItWasLearned(String change) throws Exception {
    connect(impala, LEARNING).run(sql, change, sql);
    assertEquals(List.of(100, 200, 400, 100, 200, 400), limits(impala));
  }

  @Test
  void anotherServerIsAnotherCluster() throws Exception {
    connect(impala, LEARNING).run(sql);
    Impala other = server();
    connect(other, LEARNING).run(sql);
    assertEquals(List.of(100, 200, 400), limits(other));
  }

  @Test
  void itOnlyRaisesAndNeverPastTheCap() throws Exception {
    Client client = connect(impala, LEARNING);
    client.run(
        sql,
        "SET MEM_LIMIT=1g",
        sql,
        "SET MEM_LIMIT=0",
        sql,
        "SET MEM_LIMIT=100mb",
        "SET MAX_RETRY_MEM=0.25");
    client.failure(sql);
    assertEquals(List.of(100, 200, 400, 1024, 0, 256), limits(impala));
  }

  @Test
  void itRaisesAPoolsDefaultLimitButNotAChosenLackOfOne() throws Exception {
    impala.withPool("", 100 * MB, 0);
    connect(impala, "PREDICT_MEM_AUTO=true").run(sql, sql, "SET MEM_LIMIT=0", sql);
    assertEquals(List.of(0, 200, 400, 400, 0), limits(impala));
  }

  @Test
  void aLessonUnderALimitOfOnesOwnDoesNotBindASessionWithout() throws Exception {
    connect(impala, LEARNING).run(sql);
    connect(impala, "PREDICT_MEM_AUTO=true").run(sql);
    assertEquals(List.of(100, 200, 400, 0), limits(impala));
  }

  private Impala server() {
    return impala().withDatabases("hr").on(sql, threeRows().needing(400 * MB));
  }
}
