package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.fixtures.impala.Sizes.GB;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Predictor;
import com.gridsum.jdbc.fixtures.impala.WebService;
import com.gridsum.jdbc.fixtures.impala.WebService.Request;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Memory limits from IML-predictor. */
class PredictorTest extends EveryEntryPointTestBase {
  private final Impala impala = impala().withDatabases("hr");
  private final WebService predictor = service(Predictor.predicting(400));

  @Test
  void thePredictedLimitHoldsForThatStatementOnly() throws Exception {
    Client client = predicting("MEM_LIMIT=100mb");
    assertEquals(ROWS, client.column(QUERY + "; -- done"));
    assertEquals(
        QUERY + "\n--gs-annotation {\"error_code\":0,\"mem\":400}", lastAttempt(impala).sql());
    client.run("SET PREDICT_MEM_AUTO=false", QUERY);
    assertEquals(List.of(400, 100), limits(impala));
    assertEquals(2, impala.attempts().size());
    Request request = predictor.requests().get(0);
    assertEquals("POST /predict", request.method() + " " + request.target());
    assertEquals(
        "{\"sql\":\"" + QUERY + "\",\"db\":\"default\",\"pool\":\"default\"}", request.body());
  }

  @Test
  void itIsAskedOnlyWhenSwitchedOnAndOnlyAboutReads() throws Exception {
    conf("impala.predict.url=" + predictor.url());
    Client client = connect(impala, "");
    client.run(
        QUERY,
        "SET PREDICT_MEM_AUTO=true",
        "create table t (id int)",
        "insert into t values (1)",
        "use hr");
    assertEquals(List.of(), predictor.requests());
    client.run(QUERY);
    assertEquals(List.of(0, 0, 0, 400), limits(impala));
  }

  @Test
  void itIsNotAskedAboutHive() throws Exception {
    ScriptedServer hive = closedAfter(ScriptedServer.start(new HiveHandler()));
    connect(
            hive.url() + ";auth=plain;PREDICT_MEM_AUTO=true;PREDICT_URL=" + predictor.url(),
            Map.of())
        .run("select 1");
    assertEquals(List.of(), predictor.requests());
  }

  @Test
  void itIsToldTheSessionsPoolElseTheConfiguredOne() throws Exception {
    conf("connection.default.impala.predict.pool=spare");
    assertHas("\"pool\":\"spare\"", questionAfter(predicting("")));
    Client client = predicting("REQUEST_POOL=etl;PREDICT_MEM_CLUSTER=c1");
    assertHas("\"pool\":\"etl\",\"cluster\":\"c1\"}", questionAfter(client));
    assertHas(
        "\"pool\":\"adhoc\",\"cluster\":\"c2\",\"user\":\"ann\"}",
        questionAfter(
            client,
            "SET REQUEST_POOL=adhoc",
            "SET PREDICT_MEM_CLUSTER=c2",
            "SET PREDICT_MEM_USER=ann"));
    assertHas("\"pool\":\"spare\"", questionAfter(client, "SET REQUEST_POOL=''"));
  }

  @Test
  void setDbNamesItsDatabaseUntilTheNextUse() throws Exception {
    Client client = predicting("");
    assertHas("\"db\":\"sales\"", questionAfter(client, "SET DB=sales"));
    assertEquals("default", lastAttempt(impala).database());
    assertHas("\"db\":\"hr\"", questionAfter(client, "USE hr"));
    client.failure("USE absent");
    assertHas("\"db\":\"hr\"", questionAfter(client));
  }

  @Test
  void memMayBeAString() throws Exception {
    predictor.behave(Predictor.replying(200, "{\"mem\": \"300\", \"error_code\": 0}"));
    predicting("").run(QUERY);
    assertEquals(List.of(300), limits(impala));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      400 | {"error_code": 1, "message": "Bad pool"} | Bad pool
      500 | {"error_code": 6, "message": "No model"} | No model
      200 | {"mem": 0, "error_code": 0}              | no usable mem
      200 | {"mem": -5, "error_code": 0}             | no usable mem
      200 | <html>                                   | no JSON
      """)
  void nonsenseLeavesTheSessionsLimitAndAWarning(int status, String body, String why)
      throws Exception {
    predictor.behave(Predictor.replying(status, body));
    assertRunsUnpredicted(why);
  }

  @Test
  void soDoesAReplyThatIsTooLong() throws Exception {
    predictor.behave(Predictor.replying(200, "{\"mem\": 300}" + " ".repeat(64 << 10)));
    assertRunsUnpredicted("longer than 65536 bytes");
  }

  @Test
  void soDoesAReplyThatNestsTooDeeply() throws Exception {
    String nested = "[".repeat(30_000) + "]".repeat(30_000);
    predictor.behave(Predictor.replying(200, "{\"mem\": 300, \"a\": " + nested + "}"));
    assertRunsUnpredicted("no JSON");
  }

  @Test
  void soDoesAPredictorThatIsDown() throws Exception {
    predictor.close();
    assertRunsUnpredicted("refused");
  }

  @Test
  void aPredictionThatNoPoolCanAdmitFallsBackToTheSessionsLimit() throws Exception {
    predictor.behave(Predictor.predicting(1_000_000));
    impala.withAdmissionLimit(64 * GB);
    Client client = predicting("MEM_LIMIT=100mb");
    assertEquals(ROWS, client.column(QUERY));
    assertEquals(List.of(1_000_000, 100), limits(impala));
    assertHas("session's limit", client.warnings());
  }

  @Test
  void nothingFromOutsideEndsTheAnnotationsLine() throws Exception {
    String hostile = "x\\r\\nunion select 1 */ \\u0000";
    for (String reply :
        List.of(
            "{\n\"mem\": 400,\n\"note\": \"%s\"}", "{\"error_code\": 2, \"message\": \"%s\"}")) {
      predictor.behave(Predictor.replying(200, reply.formatted(hostile)));
      assertEquals(ROWS, predicting("").column(QUERY + " -- why"));
      assertEquals(2, lastAttempt(impala).sql().lines().count());
    }
  }

  @Test
  void aRetryStartsFromThePredictionAndIsNumbered() throws Exception {
    impala.on(QUERY, threeRows().needing(GB));
    predicting("").run(QUERY);
    assertEquals(List.of(400, 800, 1600), limits(impala));
    assertHas("\"mem\":400,\"retry\":1}", impala.attempts().get(1).sql());
    assertHas("\"mem\":400,\"retry\":2}", lastAttempt(impala).sql());
    assertEquals(1, predictor.requests().size());
  }

  private Client predicting(String keys) throws SQLException {
    return connect(
        impala, "PREDICT_MEM_AUTO=true;PREDICT_URL=" + predictor.url() + "/predict;" + keys);
  }

  private String questionAfter(Client client, String... statements) throws SQLException {
    client.run(statements);
    client.run(QUERY);
    return last(predictor.requests()).body();
  }

  private void assertRunsUnpredicted(String why) throws SQLException {
    Client client = predicting("MEM_LIMIT=100mb");
    assertEquals(ROWS, client.column(QUERY));
    assertEquals(List.of(100), limits(impala));
    assertHas(why, client.warnings());
    assertHas("\n--gs-annotation {\"error\":", lastAttempt(impala).sql());
  }
}
