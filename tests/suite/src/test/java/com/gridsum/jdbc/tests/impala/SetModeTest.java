package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.fixtures.impala.Sizes.GB;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** SET with the driver's keys. */
class SetModeTest extends EveryEntryPointTestBase {
  private static final List<String> FOR_IMPALA =
      List.of(
          "DB=x",
          "PREDICT_MEM_AUTO=true",
          "PREDICT_MEM_CLUSTER=c",
          "PREDICT_MEM_USER=u",
          "RETRY_COUNT=1",
          "IMPALA_RETRY_COUNT=1",
          "MAX_RETRY_MEM=0.5",
          "IMPALA_MAX_RETRY_MEM=2",
          "IMPALA_QUERY_PORT=1",
          "CM_API_HOST=127.0.0.1",
          "CM_API_URL=http://127.0.0.1:1",
          "CM_API_USERNAME=u",
          "CM_API_CLUSTER_NAME=c",
          "CM_API_IMPALA_SERVICE_NAME=s");
  private static final List<String> FOR_ALL = List.of("BACK_UP=127.0.0.1:1", "CM_API_PASSWORD=p");

  @Test
  void theDriversOwnKeysNeverReachImpala() throws Exception {
    Impala impala = impala();
    Client client = connect(impala, "");
    for (String assignment : Stream.concat(FOR_IMPALA.stream(), FOR_ALL.stream()).toList()) {
      assertBehavesAsSet(client, "SET " + assignment);
    }
    assertEquals(List.of("OpenSession"), impala.server().calls());
  }

  @Test
  void onHiveOnlyTheBackupAndTheSecretAreKeptFromTheServer() throws Exception {
    ScriptedServer hive = closedAfter(ScriptedServer.start(new HiveHandler()));
    Client client = connect(hive.url() + ";auth=plain", Map.of());
    List<String> passedOn =
        Stream.concat(FOR_IMPALA.stream(), Stream.of("MEM_LIMIT=any", "REQUEST_POOL=p"))
            .map("SET "::concat)
            .toList();
    for (String assignment : FOR_ALL) {
      client.run("SET " + assignment);
    }
    client.run(passedOn.toArray(String[]::new));
    assertEquals(
        passedOn,
        hive.requests(TExecuteStatementReq.class).stream()
            .map(TExecuteStatementReq::getStatement)
            .toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "set retry_count=1",
        "SET Retry_Count = '1' ;",
        "\n set\tRETRY_COUNT=\"1\"",
        "-- why\n/* how */ SET RETRY_COUNT=1; -- done",
        "SET `RETRY_COUNT`=1 -- once",
        "SET /* a */ RETRY_COUNT /* b */ = /* c */ 1"
      })
  void setIsTakenAsPeopleTypeIt(String sql) throws Exception {
    Impala impala = impala(Release.CURRENT, threeRows().needing(GB));
    Client client = connect(impala, "MEM_LIMIT=100mb");
    client.run(sql);
    client.failure(QUERY);
    assertEquals(List.of(100, 200), limits(impala));
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void poolAndLimitAreImpalasOptionsToo(Release release) throws Exception {
    Impala impala = impala(release, threeRows().needing(2 * GB));
    Client client = connect(impala, "MEM_LIMIT=100mb");
    assertBehavesAsSet(client, "set mem_limit=1.5g");
    assertBehavesAsSet(client, "set request_pool=root.my-pool;");
    client.run(QUERY);
    assertEquals(List.of(1536, 3072), limits(impala));
    assertEquals("root.my-pool", lastAttempt(impala).pool());
  }

  @ParameterizedTest
  @ValueSource(strings = {"SET MEM_LIMIT=''", "UNSET ALL"})
  void aResetTakesAwayTheUrlsLimitAsOnTheServer(String reset) throws Exception {
    Impala impala = impala(Release.CURRENT, threeRows().failing("Memory limit exceeded"));
    Client client = connect(impala, "MEM_LIMIT=100mb");
    client.run("SET MEM_LIMIT=1g", reset);
    client.failure(QUERY);
    assertEquals(List.of(0), limits(impala));
  }

  @Test
  void otherOptionsAreTheServersBusiness() throws Exception {
    Client client = connect(impala(), "");
    assertBehavesAsSet(client, "SET NUM_NODES=1");
    assertSays("Invalid query option: NO_SUCH", client.failure("SET NO_SUCH=1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"DelegationUID", "PREDICT_URL"})
  void someKeysCannotBeSet(String key) throws Exception {
    assertSays(
        key + " cannot be changed by SET",
        connect(impala(), "").failure("SET " + key + "=localhost"));
  }

  @Test
  void setCannotSendThePasswordToAHostThatNobodyNamed() throws Exception {
    Impala impala = closedAfter(Impala.startWithLdap(Release.CURRENT, "ann", "hunter22"));
    Map<String, String> login = Map.of("user", "ann", "password", "hunter22", "auth", "ldap");
    Client client = connect(impala.url(), login);
    client.failure("SET set.allowed.hosts=localhost");
    client.run("SET CM_API_HOST=localhost");
    assertSays("set.allowed.hosts", client.failure("SET BACK_UP=127.0.0.1:1,localhost"));

    assertEquals(0, client.update("SET BACK_UP=127.0.0.1:1"));
    assertEquals(
        0, connect(impala.url() + ";BACK_UP=localhost:1", login).update("SET BACK_UP=LocalHost:2"));
    assertEquals(0, connect(impala(), "user=ann;password=").update("SET BACK_UP=localhost"));
    conf("set.allowed.hosts=127.0.0.2, localhost");
    assertEquals(0, client.update("SET BACK_UP=localhost"));
  }

  private static void assertBehavesAsSet(Client client, String sql) throws SQLException {
    Statement statement = client.prepare(sql);
    assertTrue(client.execute());
    assertFalse(statement.getResultSet().next());
    assertEquals(0, client.update(sql));
  }
}
