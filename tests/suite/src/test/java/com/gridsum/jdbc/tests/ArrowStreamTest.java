package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.ArrowRows.texts;
import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.hive.jdbc.HiveQueryResultSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of an exported stream: its rows, its errors, and every order of closing. */
class ArrowStreamTest {
  /** More than the driver queues, as slices or as Arrow. */
  private static final int ROWS = 700_000;

  private static final Answer COUNTING = Answer.rows(Table.counting(ROWS));
  private static final String BAD_CURSOR = "24000";

  private final BufferAllocator allocator = new RootAllocator();
  private HiveHandler hive = new HiveHandler().on("select n", COUNTING);
  private ScriptedServer server;
  private Connection connection;

  /** The allocator refuses to close while any imported buffer is held. */
  @AfterEach
  void stop() throws SQLException {
    if (connection != null) {
      connection.close();
    }
    server.close();
    allocator.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 5000, 1_000_000})
  void everyRowComesOnceAndInOrder(int fetchSize) throws Exception {
    Statement statement = connect().createStatement();
    int rows = fetchSize == 1 ? 50 : ROWS;
    statement.setFetchSize(fetchSize);
    statement.setMaxRows(rows);
    try (ArrowReader reader = reader(statement.executeQuery("select n"))) {
      assertEquals(rows, readCounting(reader, 0));
      assertFalse(reader.loadNextBatch());
    }
  }

  @Test
  void anEmptyResultHasItsSchemaAndLabelsMayRepeat() throws Exception {
    hive.on("select none", Answer.rows(Table.of("a int")));
    hive.on("select twice", Answer.rows(Table.of("a int", "a string").row(1, "x")));
    Statement statement = connect().createStatement();
    try (ArrowReader reader = reader(statement.executeQuery("select none"))) {
      assertEquals("Schema<a: Int(32, true)>", "" + reader.getVectorSchemaRoot().getSchema());
      assertFalse(reader.loadNextBatch());
    }
    try (ArrowReader reader = reader(statement.executeQuery("select twice"))) {
      assertEquals(List.of(List.of("1", "x")), texts(reader));
    }
  }

  @Test
  void rowsAreReadInOneWayOnly() throws Exception {
    ResultSet begun = query();
    assertTrue(begun.next());
    assertSays("before any row", assertFailure(BAD_CURSOR, () -> reader(begun)));
    assertTrue(begun.next());
    assertEquals(2, begun.getInt(1));

    ResultSet exported = connection.createStatement().executeQuery("select n");
    try (ArrowReader reader = reader(exported)) {
      assertFailure(BAD_CURSOR, exported::next);
      assertFailure(BAD_CURSOR, () -> reader(exported));
      assertEquals(ROWS, readCounting(reader, 0));
    }
    exported.close();
    assertFailure(Checks.CLOSED, () -> reader(exported));
  }

  @Test
  void aRewoundResultIsExportedWhole() throws Exception {
    ResultSet rows =
        connect()
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
            .executeQuery("select n");
    rows.absolute(100);
    rows.beforeFirst();
    try (ArrowReader reader = reader(rows)) {
      assertEquals(ROWS, readCounting(reader, 0));
    }
  }

  @Test
  void badArgumentsLeaveTheRowsInPlace() throws Exception {
    HiveQueryResultSet rows = query().unwrap(HiveQueryResultSet.class);
    assertFailure("HY024", () -> rows.exportArrowStream(0));
    assertFailure("HY024", () -> rows.getArrowReader(null));
    assertSays("BufferAllocator", assertFailure("HY024", () -> rows.getArrowReader("text")));
    assertSays("BufferAllocator", assertFailure("HY024", () -> rows.getArrowReader(this)));
    assertEquals(ROWS, Checks.readCounting(rows));
  }

  @ParameterizedTest
  @ValueSource(strings = {"result", "statement", "connection"})
  void closingJdbcFirstFailsTheStreamAndKeepsItsBatch(String what) throws Exception {
    ResultSet rows = query();
    try (ArrowReader reader = reader(rows)) {
      assertTrue(reader.loadNextBatch());
      switch (what) {
        case "result" -> rows.close();
        case "statement" -> rows.getStatement().close();
        default -> connection.close();
      }
      assertEquals(1, numbers(reader).get(0));
      int read = numbers(reader).getValueCount();
      assertStreamFails("clos", () -> readCounting(reader, read));
    }
  }

  @Test
  void closingTheStreamFirstLeavesTheStatementUsable() throws Exception {
    ResultSet rows = query();
    try (ArrowReader reader = reader(rows)) {
      assertTrue(reader.loadNextBatch());
    }
    assertFailure(BAD_CURSOR, rows::next);
    Statement statement = rows.getStatement();
    assertEquals(ROWS, Checks.readCounting(statement.executeQuery("select n")));
    statement.close();
    eventually("the close", () -> hive.openOperations() == 0);
  }

  @Test
  void aStreamKeepsItsAbandonedConnectionUntilItIsReleased() throws Exception {
    try (ArrowReader reader = reader(query())) {
      connection = null;
      // Another abandoned one shows that they have been reclaimed meanwhile.
      DriverManager.getConnection(server.url()).createStatement();
      eventually("the other's close", () -> collectedSessions() == 1);
      assertEquals(ROWS, readCounting(reader, 0));
    }
    eventually("its close", () -> collectedSessions() == 0);
  }

  @Test
  void aValueThatCannotBeHeldEndsTheStreamForGood() throws Exception {
    Table table = Table.of("n int", "t timestamp");
    for (int n = 1; n <= 5000; n++) {
      table.row(n, n == 4000 ? "2020-01-01 00:00:00.000000001" : "2020-01-01 00:00:00");
    }
    hive.on("select n", Answer.rows(table));
    try (ArrowReader reader = reader(query())) {
      assertTrue(reader.loadNextBatch());
      assertStreamFails("nanoseconds (SQLState 22000)", () -> texts(reader));
      assertStreamFails("nanoseconds", reader::loadNextBatch);
    }
  }

  @ParameterizedTest
  @CsvSource({"cancel, 01000", "interrupt, 70100", "timeout, HYT00", "cut, 08S02"})
  void aWaitingStreamIsStopped(String how, String state) throws Exception {
    StallingFetches stalling = new StallingFetches();
    hive = stalling;
    Statement statement = connect().createStatement();
    statement.setQueryTimeout(how.equals("timeout") ? 3 : 0);
    try (ArrowReader reader = reader(statement.executeQuery("select n"))) {
      Background<Integer> reading = Background.start(() -> readCounting(reader, 0));
      eventually("the stall", stalling::isStalled);
      switch (how) {
        case "cancel" -> statement.cancel();
        case "interrupt" -> reading.interrupt();
        case "cut" -> server.close();
        default -> {}
      }
      Throwable failure = assertThrows(ExecutionException.class, reading::result).getCause();
      assertTrue(failure.getMessage().contains("SQLState " + state), failure.toString());
    } finally {
      stalling.resume();
    }
  }

  private Connection connect() throws SQLException {
    server = ScriptedServer.start(hive);
    connection = DriverManager.getConnection(server.url());
    return connection;
  }

  private ResultSet query() throws SQLException {
    return connect().createStatement().executeQuery("select n");
  }

  private ArrowReader reader(ResultSet rows) throws SQLException {
    return ArrowRows.reader(rows, allocator);
  }

  private int collectedSessions() {
    System.gc();
    return hive.openSessions();
  }

  private static IntVector numbers(ArrowReader reader) throws IOException {
    return (IntVector) reader.getVectorSchemaRoot().getVector(0);
  }

  /** The last number of a result that goes on counting after {@code last}. */
  private static int readCounting(ArrowReader reader, int last) throws IOException {
    while (reader.loadNextBatch()) {
      IntVector numbers = numbers(reader);
      for (int row = 0; row < numbers.getValueCount(); row++) {
        assertEquals(++last, numbers.get(row));
      }
    }
    return last;
  }

  private static void assertStreamFails(String words, Executable reading) {
    String message = assertThrows(IOException.class, reading).getMessage();
    assertTrue(message.contains(words), message);
  }
}
