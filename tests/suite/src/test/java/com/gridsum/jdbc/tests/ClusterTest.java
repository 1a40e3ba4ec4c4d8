package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.CANCELLED;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.value;
import static com.gridsum.jdbc.tests.Listings.rows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.QueryProgress.Stage;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hive.jdbc.HiveStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Needs no scripting, so it also runs against the cluster that {@code -Dcluster.url} names. There
 * it creates and drops one table, in the URL's database.
 */
@ParameterizedClass
@MethodSource("targets")
class ClusterTest {
  private static final String OWN_URL = System.getProperty("cluster.url", "");
  private static final String HIVE = "Hive";

  /** What the engines spell differently. */
  private record Spelling(String text, String floating, String storage, String slowQuery) {}

  private static final String NAP =
      "reflect('java.lang.Thread', 'sleep', cast(20000 + rand() as bigint))";
  private static final Map<String, Spelling> SPELLINGS =
      Map.of(
          "Apache Hive", new Spelling("string", "double", "", "select max(" + NAP + ")"),
          "Spark SQL", new Spelling("string", "double", " using parquet", "select " + NAP),
          "Impala", new Spelling("string", "double", "", "select sleep(20000)"),
          "PostgreSQL", new Spelling("text", "float8", "", "select pg_sleep(20)"));

  @Parameter String target;
  private Impala standIn;
  private Connection connection;
  private Statement statement;
  private Spelling spelling;
  private boolean isPostgres;

  static Stream<String> targets() {
    return OWN_URL.isEmpty()
        ? Stream.concat(Stream.of(HIVE), Stream.of(Release.values()).map(Release::name))
        : Stream.of("your cluster");
  }

  private String url() {
    if (!OWN_URL.isEmpty()) {
      return OWN_URL;
    }
    if (target.equals(HIVE)) {
      return HiveServer.shared().url();
    }
    standIn = Impala.start(Release.valueOf(target));
    return standIn.url();
  }

  @BeforeEach
  void open() throws SQLException {
    connection = DriverManager.getConnection(url());
    statement = connection.createStatement();
    String product = connection.getMetaData().getDatabaseProductName();
    assertTrue(SPELLINGS.containsKey(product), "These tests have no SQL for " + product);
    spelling = SPELLINGS.get(product);
    isPostgres = product.equals("PostgreSQL");
  }

  @AfterEach
  void close() throws Exception {
    if (connection != null) {
      connection.close();
    }
    if (standIn != null) {
      standIn.close();
    }
  }

  @Test
  void theSessionIsValidAndKnowsItsDatabase() throws Exception {
    assertTrue(connection.isValid(30));
    String sql = isPostgres ? "select current_schema()" : "select current_database()";
    assertEquals(connection.getSchema(), value(connection, sql));
  }

  @Test
  void aFailureLeavesTheConnectionUsable() throws Exception {
    assertThrows(SQLException.class, () -> value(connection, "select * from gs_jdbc_missing"));
    assertUsable(connection);
  }

  @Test
  void eachTypeIsReadAsItsJavaClass() throws Exception {
    ResultSet row =
        statement.executeQuery(
            """
            select true, cast(70000 as int), cast(-9000000000 as bigint), cast('0.25' as %s),
              cast('12.5' as decimal(9,2)), 'ab', cast('2020-01-02 03:04:05.12' as timestamp),
              cast(null as int)
            """
                .formatted(spelling.floating()));
    assertTrue(row.next());
    Timestamp time = Timestamp.valueOf("2020-01-02 03:04:05.12");
    // Kyuubi describes PostgreSQL's NUMERIC as a string.
    Object decimal = isPostgres ? "12.50" : new BigDecimal("12.50");
    Object[] expected = {true, 70000, -9000000000L, 0.25, decimal, "ab", time, null};
    for (int column = 1; column <= expected.length; column++) {
      assertEquals(expected[column - 1], row.getObject(column));
    }
  }

  @Test
  void aBoundValueComesBackUnchanged() throws Exception {
    PreparedStatement echo = connection.prepareStatement("select ? as v");
    for (Object value :
        List.of(
            "it's \"北京\" \\ \\% -- ? ${x}\n12",
            -7,
            -9000000000L,
            0.1,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            new BigDecimal("-12.50"),
            true,
            Timestamp.valueOf("2020-01-02 03:04:05.123456"))) {
      echo.setObject(1, value);
      ResultSet row = echo.executeQuery();
      assertTrue(row.next());
      assertEquals(value, row.getObject(1, value.getClass()));
    }
    PreparedStatement difference = connection.prepareStatement("select 1-?");
    difference.setInt(1, -5);
    assertEquals(List.of("6"), column(difference.executeQuery()));
  }

  @Test
  void aBatchFillsATableThatTheMetadataDescribes() throws Exception {
    String table = "gs_jdbc_test_" + Long.toHexString(System.nanoTime());
    String schema = connection.getSchema();
    statement.execute(
        "create table %s (id int, name %s, price decimal(9,2))%s"
            .formatted(table, spelling.text(), spelling.storage()));
    try {
      PreparedStatement insert =
          connection.prepareStatement("insert into " + table + " values (?, ?, ?)");
      for (int id = 1; id <= 3; id++) {
        insert.setInt(1, id);
        insert.setString(2, id == 2 ? null : "n'" + id);
        insert.setBigDecimal(3, new BigDecimal(id + ".50"));
        insert.addBatch();
      }
      int[] counts = insert.executeBatch();
      int each = counts[0] == Statement.SUCCESS_NO_INFO ? counts[0] : 1;
      assertArrayEquals(new int[] {each, each, each}, counts);
      assertEquals(
          List.of("1 n'1 1.50", "2 null 2.50", "3 n'3 3.50"),
          rows(
              statement.executeQuery("select * from " + table + " order by id"),
              "id",
              "name",
              "price"));

      DatabaseMetaData metadata = connection.getMetaData();
      assertEquals(
          List.of(table + " TABLE"),
          rows(metadata.getTables(null, schema, table, null), "TABLE_NAME", "TABLE_TYPE"));
      assertEquals(
          List.of(schema + " price 3 " + Types.DECIMAL + " 2"),
          rows(
                  metadata.getColumns(null, schema, table, "pr%"),
                  "TABLE_SCHEM",
                  "COLUMN_NAME",
                  "ORDINAL_POSITION",
                  "DATA_TYPE",
                  "DECIMAL_DIGITS")
              .stream()
              // PostgreSQL's name for the same type.
              .map(row -> row.replace(" " + Types.NUMERIC + " ", " " + Types.DECIMAL + " "))
              .toList());
    } finally {
      statement.execute("drop table " + table);
    }
  }

  @Test
  void cancelEndsAQueryAndKeepsTheConnection() throws Exception {
    HiveStatement slow = statement.unwrap(HiveStatement.class);
    Background<List<String>> running =
        Background.start(() -> column(slow.executeQuery(spelling.slowQuery())));
    eventually(
        "the server has taken it",
        () -> slow.getProgress() != null && slow.getProgress().getStage() != Stage.COMPILING);
    slow.cancel();
    running.failure(CANCELLED);
    assertUsable(connection);
  }
}
