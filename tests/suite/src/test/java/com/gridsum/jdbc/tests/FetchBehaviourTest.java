package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What servers do to a client that believes their flags, or the size of their batches. */
class FetchBehaviourTest {
  private static final String QUERY = "select n";
  private static final int ROWS = 500;
  private static final Answer COUNTING = Answer.rows(Table.counting(ROWS));

  private static int read(HiveHandler handler, int maxRows) throws SQLException {
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection connection = connect(server.url());
        Statement statement = connection.createStatement()) {
      statement.setMaxRows(maxRows);
      return readCounting(statement.executeQuery(QUERY));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 300})
  void batchesMayBeShorterOrLongerThanAsked(int size) throws SQLException {
    HiveHandler stubborn =
        new HiveHandler() {
          @Override
          public TFetchResultsResp fetchResults(TFetchResultsReq request) throws TException {
            request.setMaxRows(size);
            return super.fetchResults(request);
          }
        }.on(QUERY, COUNTING);
    assertEquals(ROWS, read(stubborn, 0));
    assertEquals(45, read(stubborn, 45));
  }

  @Test
  void hiveSendsAllRowsOfAnExplodeInOneBatch() throws SQLException {
    try (Connection connection = connect(HiveServer.shared().url() + ";fetchSize=3")) {
      assertEquals(5000, column(connection, "select explode(split(space(4999), ' '))").size());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"no columns", "no column list", "no row set"})
  void anEmptyBatchOfAnyFormIsTheEnd(String form) throws SQLException {
    HiveHandler terse =
        new HiveHandler() {
          @Override
          public TFetchResultsResp fetchResults(TFetchResultsReq request) throws TException {
            if (operation(request.getOperationHandle()).hasMoreRows()) {
              return super.fetchResults(request);
            }
            TRowSet empty = new TRowSet(0, List.of());
            empty.setColumns(form.equals("no columns") ? List.of() : null);
            return Replies.batch(form.equals("no row set") ? null : empty);
          }
        };
    assertEquals(ROWS, read(terse.on(QUERY, COUNTING), 0));
  }

  @Test
  void aNullBitmapMayStopEarly() throws SQLException {
    Table table = Table.of("n int");
    IntStream.range(0, 100).mapToObj(n -> n == 2 || n == 30 ? null : n).forEach(n -> table.row(n));
    try (ScriptedServer server =
            ScriptedServer.start(new HiveHandler().on(QUERY, Answer.rows(table)));
        Connection connection = connect(server.url())) {
      assertEquals(
          IntStream.range(0, 100)
              .mapToObj(n -> n == 2 || n == 30 ? null : Integer.toString(n))
              .toList(),
          column(connection, QUERY));
    }
  }

  @Test
  void theDriverAsksForAProtocolThatEveryServerKnows() throws SQLException {
    try (ScriptedServer server = ScriptedServer.start(new HiveHandler())) {
      connect(server.url()).close();
      assertEquals(
          TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6,
          server.requests(TOpenSessionReq.class).get(0).getClient_protocol());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Disk failed", "Expected states: [FINISHED], but found RUNNING"})
  void anErrorAfterRowsEndsTheResultThoughTheServerGoesOn(String text) throws SQLException {
    AtomicInteger fetches = new AtomicInteger();
    HiveHandler skipping =
        new HiveHandler() {
          @Override
          public TFetchResultsResp fetchResults(TFetchResultsReq request) throws TException {
            TFetchResultsResp reply = super.fetchResults(request);
            return fetches.incrementAndGet() == 4
                ? new TFetchResultsResp(Replies.error(text))
                : reply;
          }
        };
    try (ScriptedServer server = ScriptedServer.start(skipping.on(QUERY, COUNTING));
        Connection connection = connect(server.url() + ";fetchSize=10");
        Statement statement = connection.createStatement()) {
      ResultSet rows = statement.executeQuery(QUERY);
      for (int n = 1; n <= 30; n++) {
        assertTrue(rows.next());
        assertEquals(n, rows.getInt(1));
      }
      assertSays(text, assertThrows(SQLException.class, rows::next));
      assertSays(text, assertThrows(SQLException.class, rows::next));
      assertUsable(connection);
    }
  }

  /** Ends its operation just before the fetch with this number. */
  private static HiveHandler endingAtFetch(int number, TOperationState end) {
    AtomicInteger fetches = new AtomicInteger();
    return new HiveHandler() {
      @Override
      public TGetOperationStatusResp getOperationStatus(TGetOperationStatusReq request) {
        Operation operation = operation(request.getOperationHandle());
        return Replies.state(operation.state(), operation.answer());
      }

      @Override
      public TFetchResultsResp fetchResults(TFetchResultsReq request) throws TException {
        if (fetches.incrementAndGet() == number) {
          operation(request.getOperationHandle()).endAs(end);
        }
        return super.fetchResults(request);
      }
    }.on(QUERY, COUNTING.runningFor(Duration.ofHours(1)).thenFailing("Task failed", "42000", 2));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void rowsThatAreReadyBetweenStatusAndFetchAreKept(int fetch) throws SQLException {
    assertEquals(ROWS, read(endingAtFetch(fetch, TOperationState.FINISHED_STATE), 0));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aFailureBetweenStatusAndFetchGivesItsOwnText(int fetch) {
    assertSays(
        "Task failed",
        assertFailure("42000", () -> read(endingAtFetch(fetch, TOperationState.ERROR_STATE), 0)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"RUNNING", "FINISHED"})
  void anEarlyFetchThatLosesTheRaceWithTheEndIsMadeAgain(String found) throws SQLException {
    AtomicInteger fetches = new AtomicInteger();
    HiveHandler racing =
        new HiveHandler() {
          @Override
          public TFetchResultsResp fetchResults(TFetchResultsReq request) throws TException {
            return fetches.incrementAndGet() == 1
                ? new TFetchResultsResp(
                    Replies.error("Expected states: [FINISHED], but found " + found))
                : super.fetchResults(request);
          }
        };
    assertEquals(ROWS, read(racing.on(QUERY, COUNTING), 0));
  }

  @Test
  void aFailureWhoseTextComesLateIsAskedForAgain() {
    AtomicBoolean hasText = new AtomicBoolean();
    HiveHandler late =
        new HiveHandler() {
          @Override
          public TGetOperationStatusResp getOperationStatus(TGetOperationStatusReq request)
              throws TException {
            return hasText.getAndSet(true)
                ? super.getOperationStatus(request)
                : Replies.state(TOperationState.ERROR_STATE, COUNTING);
          }
        }.on(QUERY, COUNTING.thenFailing("Task failed", "42000", 2));
    assertSays("Task failed", assertFailure("42000", () -> read(late, 0)));
  }
}
