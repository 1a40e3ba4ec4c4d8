package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Proxy;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches on a real Hive. */
class BatchTest {
  private static Proxy proxy;
  private static Connection connection;
  private static Statement statement;

  @BeforeAll
  static void connect() throws SQLException {
    proxy = Proxy.to(HiveServer.shared().port());
    connection = DriverManager.getConnection(proxy.url());
    statement = connection.createStatement();
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
    proxy.close();
  }

  private static int statementsSent() {
    return proxy.statements("insert") + proxy.statements("create") + proxy.statements("select");
  }

  private static List<String> column(String table) throws SQLException {
    List<String> values = new ArrayList<>();
    for (ResultSet rows = statement.executeQuery("select * from " + table); rows.next(); ) {
      values.add(rows.getString(1));
    }
    Collections.sort(values);
    return values;
  }

  /** The larger batch is sent as one string, which Hive takes apart. */
  @ParameterizedTest
  @ValueSource(ints = {150, 20_000})
  void seededRowsWithNullsAreStoredExactlyByOneStatement(int count) throws SQLException {
    statement.execute("drop table if exists seeded");
    statement.execute(
        "create temporary table seeded (id int, s string, b binary, n bigint, d double, m decimal(38,4), day date, at_time timestamp) stored as orc");
    BoundValues values = new BoundValues(2, 1);
    List<List<Object>> rows = new ArrayList<>();
    PreparedStatement insert =
        connection.prepareStatement("insert into seeded values (" + BoundValues.markers(8) + ")");
    for (int id = 0; id < count; id++) {
      List<Object> row =
          Arrays.asList(
              id,
              values.text(),
              values.bytes(),
              values.integer(),
              values.floating(),
              values.decimal(120, 4),
              values.date(),
              values.timestamp());
      row.set(1 + id % 7, null);
      rows.add(row);
      BoundValues.bind(insert, row);
      insert.addBatch();
    }
    proxy.resetRecord();
    assertArrayEquals(
        Collections.nCopies(count, 1).stream().mapToInt(n -> n).toArray(), insert.executeBatch());
    assertEquals(1, statementsSent());
    assertEquals(0, insert.executeBatch().length);
    ResultSet stored = statement.executeQuery("select * from seeded");
    for (List<Object> row : rows) {
      assertTrue(stored.next());
      BoundValues.assertRow(row, stored);
    }
    assertFalse(stored.next());
  }

  /** Inserts in batches of {@code size}, and gives the number of inserts that the server got. */
  private static int insert(String sql, List<List<Object>> rows, int size) throws SQLException {
    proxy.resetRecord();
    try (PreparedStatement insert = connection.prepareStatement(sql)) {
      for (int at = 1; at <= rows.size(); at++) {
        BoundValues.bind(insert, rows.get(at - 1));
        insert.addBatch();
        if (at % size == 0 || at == rows.size()) {
          insert.executeBatch();
        }
      }
    }
    return proxy.statements("insert");
  }

  private static List<List<Object>> stored(String table) throws SQLException {
    List<List<Object>> all = new ArrayList<>();
    ResultSet rows = statement.executeQuery("select * from " + table);
    while (rows.next()) {
      List<Object> row = new ArrayList<>();
      for (int at = 1; at <= rows.getMetaData().getColumnCount(); at++) {
        row.add(rows.getObject(at));
      }
      all.add(row);
    }
    return all;
  }

  @Test
  void aLargeBatchConvertsEachValueAsASmallOneDoes() throws SQLException {
    BoundValues values = new BoundValues(6, 1);
    List<Double> doubles =
        BoundValues.AWKWARD.stream()
            .filter(Double.class::isInstance)
            .map(Double.class::cast)
            .toList();
    List<String> numerals = List.of("7", " 7 ", "1.5", "1e3", "x", "", "true", "2020-01-02", "300");
    Map<IntFunction<Object>, String> targets = new LinkedHashMap<>();
    targets.put(id -> values.integer(), "string int tinyint float double decimal(9,2) boolean");
    targets.put(id -> id % 100, "string bigint varchar(1) decimal(3,2)");
    targets.put(
        id -> id < doubles.size() ? doubles.get(id) : values.integer() / 1e5,
        "string bigint float double decimal(20,3)");
    targets.put(id -> id / 7f, "string float double");
    targets.put(id -> values.decimal(40, 3), "string int double");
    targets.put(id -> id % 3 == 0, "string boolean");
    targets.put(id -> numerals.get(id % numerals.size()), "int double decimal(5,1) date char(2)");
    targets.put(id -> values.text(), "varchar(3) char(5)");
    targets.put(id -> values.timestamp(), "string timestamp");
    targets.put(id -> null, "int");
    List<String> columns = new ArrayList<>();
    List<IntFunction<Object>> makers = new ArrayList<>();
    targets.forEach(
        (maker, types) ->
            Stream.of(types.split(" "))
                .forEach(
                    type -> {
                      columns.add("c" + columns.size() + " " + type);
                      makers.add(maker);
                    }));
    List<List<Object>> rows =
        IntStream.range(0, 300)
            .mapToObj(
                id -> makers.stream().map(maker -> id % 50 == 49 ? null : maker.apply(id)).toList())
            .toList();
    String into = "insert into %s values (" + BoundValues.markers(columns.size()) + ")";
    for (String table : List.of("by_values", "packed")) {
      statement.execute(
          "create temporary table %s (%s) stored as orc"
              .formatted(table, String.join(", ", columns)));
    }
    assertEquals(2, insert(into.formatted("by_values"), rows, 150));
    assertEquals(1, insert(into.formatted("packed"), rows, 300));
    List<List<Object>> expected = stored("by_values");
    List<List<Object>> found = stored("packed");
    assertEquals(300, found.size());
    for (int at = 0; at < found.size(); at++) {
      assertEquals(expected.get(at), found.get(at), "row " + at);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 10_000})
  void decimalsOfMixedScalesGoTogetherAndAreRoundedByTheirColumn(int count) throws SQLException {
    String table = "scales_" + count;
    statement.execute(
        "create table %s (a decimal(12,2), b decimal(30,6)) partitioned by (p int) stored as orc"
            .formatted(table));
    BoundValues values = new BoundValues(7, 1);
    List<List<Object>> rows = new ArrayList<>();
    List<List<Object>> expected = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      BigDecimal a = values.decimal(36, id % 5);
      BigDecimal b = id % 7 == 0 ? null : values.decimal(70, id % 9);
      rows.add(Arrays.asList(b, a));
      BigDecimal rounded = a.setScale(2, RoundingMode.HALF_UP);
      expected.add(
          Arrays.asList(
              rounded.precision() > 12 ? null : rounded,
              b == null ? null : b.setScale(6, RoundingMode.HALF_UP),
              1));
    }
    assertEquals(
        1, insert("insert into " + table + " partition (p=1) (b, a) values (?, ?)", rows, count));
    assertEquals(expected, stored(table));
    statement.execute("drop table " + table);
  }

  @Test
  void functionsOfStringsAndAlternatingPartitionsAreMerged() throws SQLException {
    statement.execute("create table alternating (s string) partitioned by (p string)");
    List<List<Object>> rows =
        IntStream.range(0, 12)
            .mapToObj(id -> Arrays.<Object>asList("p" + id % 2, id == 4 ? null : "s" + id))
            .toList();
    assertEquals(2, insert("insert into alternating partition (p=?) values (upper(?))", rows, 12));
    assertEquals(
        Arrays.asList("S0", "S2", null, "S6", "S8", "S10"),
        Checks.column(connection, "select s from alternating where p = 'p0'"));
    statement.execute("drop table alternating");
  }

  @Test
  void valuesOfMixedTypesAreStoredAsSingleInsertsStoreThem() throws SQLException {
    List<Object> values =
        List.of(
            9007199254740993L,
            1.5,
            new BigDecimal("1.5"),
            new BigDecimal("100.25"),
            new BigDecimal("2.50"),
            7);
    statement.execute("create temporary table singly (v string)");
    statement.execute("create temporary table merged (v string)");
    PreparedStatement singly = connection.prepareStatement("insert into singly values (?)");
    PreparedStatement merged = connection.prepareStatement("insert into merged values (?)");
    for (Object value : values) {
      singly.setObject(1, value);
      assertEquals(1, singly.executeUpdate());
      merged.setObject(1, value);
      merged.addBatch();
    }
    assertEquals(values.size(), merged.executeLargeBatch().length);
    assertTrue(column("merged").contains("9007199254740993"));
    assertEquals(column("singly"), column("merged"));
  }

  @Test
  void aStatementsBatchCountsEachEntryAndStopsAtAFailure() throws SQLException {
    statement.addBatch("create temporary table counted (v int)");
    statement.addBatch("insert into counted values (1), (2);");
    statement.addBatch("insert into counted values (3)");
    statement.addBatch("insert into missing values (4)");
    statement.addBatch("insert into counted values (5)");
    proxy.resetRecord();
    BatchUpdateException failure =
        assertThrows(BatchUpdateException.class, statement::executeBatch);
    assertEquals(3, statementsSent());
    assertArrayEquals(new int[] {0, 2, 1}, failure.getUpdateCounts());
    assertEquals("42000", failure.getSQLState());
    assertTrue(failure.getMessage().startsWith("Batch entry 4 failed"), failure.getMessage());
    assertEquals(List.of("1", "2", "3"), column("counted"));
  }

  @Test
  void afterAFailureAmongMergedRowsTheCountsTellWhichWereStored() throws SQLException {
    statement.execute("create table gaps (v int) partitioned by (p int)");
    statement.addBatch("insert into gaps partition (p=1) values (1)");
    statement.addBatch("insert into gaps partition (p=2) values (array('no int'))");
    statement.addBatch("insert into gaps partition (p=1) values (3)");
    BatchUpdateException failure =
        assertThrows(BatchUpdateException.class, statement::executeBatch);
    assertArrayEquals(new int[] {1, Statement.EXECUTE_FAILED, 1}, failure.getUpdateCounts());
    assertEquals(List.of("1", "3"), column("gaps"));
  }

  @ParameterizedTest
  @CsvSource({"102, 100, 2", "7, 3, 3"})
  void aBatchStaysInsideTheLimitOnPartitions(int partitions, int limit, int inserts)
      throws SQLException {
    String table = "spread_" + partitions;
    String key = "hive.exec.max.dynamic.partitions.pernode";
    statement.execute("create table " + table + " (v int) partitioned by (p int)");
    statement.execute("set " + key + "=" + limit);
    PreparedStatement insert =
        connection.prepareStatement("insert into " + table + " values (?,?)");
    // This must not cut the driver's own DESCRIBE short.
    insert.setMaxRows(2);
    for (int row = 0; row < 3 * partitions; row++) {
      insert.setInt(1, row);
      insert.setInt(2, row % partitions);
      insert.addBatch();
    }
    proxy.resetRecord();
    assertEquals(3 * partitions, Arrays.stream(insert.executeBatch()).sum());
    assertEquals(inserts, statementsSent());
    assertEquals(3 * partitions, column(table).size());
    assertEquals(key + "=" + limit, value(connection, "set " + key));
  }

  @ParameterizedTest
  @CsvSource({"true, 3", "false, 4"})
  void rowsReachTheServerInTheirOrder(boolean rewrites, int inserts) throws Exception {
    HiveHandler handler =
        new HiveHandler() {
          @Override
          protected Answer answer(String sql) {
            return sql.startsWith("insert") ? Answer.update(1) : super.answer(sql);
          }
        };
    try (ScriptedServer server = ScriptedServer.start(handler);
        Connection own = Checks.connect(server.url() + ";rewriteBatchedStatements=" + rewrites)) {
      PreparedStatement insert = own.prepareStatement("insert into t values (?)");
      for (Object value : List.of(1, 2, "3", 4)) {
        insert.setObject(1, value);
        insert.addBatch();
      }
      insert.executeBatch();
      List<String> sent =
          server.requests(TExecuteStatementReq.class).stream()
              .map(TExecuteStatementReq::getStatement)
              .filter(sql -> sql.startsWith("insert"))
              .toList();
      assertEquals(inserts, sent.size());
      assertEquals("1234", String.join("", sent).replaceAll("\\D", ""));
    }
  }

  @Test
  void aQueryInABatchIsRefusedWithoutRunning() throws SQLException {
    statement.addBatch("select 1");
    proxy.resetRecord();
    assertEquals(
        0,
        assertThrows(BatchUpdateException.class, statement::executeBatch).getUpdateCounts().length);
    assertEquals(0, statementsSent());
  }
}
