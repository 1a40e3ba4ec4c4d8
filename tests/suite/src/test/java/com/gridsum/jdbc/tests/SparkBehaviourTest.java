package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Operation;
import com.gridsum.jdbc.fixtures.Replies;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.thrift.TException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkBehaviourTest {
  private static final Duration A_WHILE = Duration.ofMillis(100);
  private static final Table PLACEHOLDER = Table.of("Result string");

  /** Claims a result for everything, and keeps for good a schema that it is asked for too soon. */
  private static class Spark extends HiveHandler {
    private final Set<TOperationHandle> askedTooSoon = ConcurrentHashMap.newKeySet();
    private final boolean isKyuubi;

    Spark(boolean isKyuubi) {
      this.isKyuubi = isKyuubi;
      on("select n", Answer.rows(Table.counting(100)).runningFor(A_WHILE));
      on("select '' Result limit 0", Answer.rows(PLACEHOLDER));
      on("create table t", Answer.rows(PLACEHOLDER).runningFor(A_WHILE));
      on("call p", Answer.rows(Table.of("Result string").row("done")));
      on("selec", Answer.rows(PLACEHOLDER).thenFailing("[PARSE_SYNTAX_ERROR]", "42601", 0));
    }

    @Override
    public TOpenSessionResp openSession(TOpenSessionReq request) throws TException {
      TOpenSessionResp reply = super.openSession(request);
      reply.setConfiguration(
          isKyuubi
              ? Map.of(
                  "kyuubi.session.engine.launch.handle.guid", "AAAA",
                  "hive.server2.thrift.resultset.default.fetch.size", "1000")
              : Map.of());
      return reply;
    }

    @Override
    public TGetInfoResp getInfo(TGetInfoReq request) throws TException {
      boolean isLost = isKyuubi && openSessions() == 0;
      return new TGetInfoResp(
          isLost ? Replies.error("Invalid SessionHandle [1]") : Replies.success(),
          TGetInfoValue.stringValue("Spark SQL"));
    }

    @Override
    public TGetOperationStatusResp getOperationStatus(TGetOperationStatusReq request) {
      Operation operation = operation(request.getOperationHandle());
      TGetOperationStatusResp reply = Replies.state(operation.state(), operation.answer());
      reply.setHasResultSetIsSet(isKyuubi);
      reply.unsetNumModifiedRows();
      return reply;
    }

    @Override
    public TGetResultSetMetadataResp getResultSetMetadata(TGetResultSetMetadataReq request)
        throws TException {
      TOperationHandle handle = request.getOperationHandle();
      if (operation(handle).state() != TOperationState.FINISHED_STATE) {
        askedTooSoon.add(handle);
      }
      return askedTooSoon.contains(handle)
          ? Replies.metadata(PLACEHOLDER.schema())
          : super.getResultSetMetadata(request);
    }

    @Override
    public TFetchResultsResp fetchResults(TFetchResultsReq request) throws TException {
      TFetchResultsResp reply = super.fetchResults(request);
      if (!reply.isSetResults()) {
        String text = reply.getStatus().getErrorMessage();
        reply.getStatus().setErrorMessage(text.replace("states: [FINISHED]", "state FINISHED"));
      } else if (reply.getResults().getColumns().get(0).isSetI32Val()) {
        reply.getResults().getColumns().get(0).getI32Val().setNulls(new byte[0]);
      }
      return reply;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theSchemaIsAskedForOnlyOnceTheQueryHasFinished(boolean isKyuubi) throws SQLException {
    try (ScriptedServer server = ScriptedServer.start(new Spark(isKyuubi));
        Connection connection = connect(server.url());
        Statement statement = connection.createStatement()) {
      ResultSet rows = statement.executeQuery("select n");
      assertEquals("n", rows.getMetaData().getColumnLabel(1));
      assertEquals(100, readCounting(rows));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyAnEmptyPlaceholderOutsideAQueryMeansNoResult(boolean isKyuubi) throws SQLException {
    try (ScriptedServer server = ScriptedServer.start(new Spark(isKyuubi));
        Connection connection = connect(server.url());
        Statement statement = connection.createStatement()) {
      assertFalse(statement.execute("create table t"));
      assertEquals(0, statement.getUpdateCount());
      assertEquals(List.of(), column(connection, "select '' Result limit 0"));
      assertEquals("done", value(connection, "call p"));
      assertSays("PARSE_SYNTAX_ERROR", assertFailure("42601", () -> statement.execute("selec")));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void isValidLooksTheSessionUp(boolean isKyuubi) throws Exception {
    Spark spark = new Spark(isKyuubi);
    try (ScriptedServer server = ScriptedServer.start(spark);
        Connection connection = connect(server.url())) {
      assertTrue(connection.isValid(0));
      eventually("no operation is left", () -> spark.openOperations() == 0);
      spark.expireSessions();
      assertFalse(connection.isValid(0));
    }
  }
}
