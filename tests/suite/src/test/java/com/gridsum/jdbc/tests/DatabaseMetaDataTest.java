package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Listings.rows;
import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Proxy;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DatabaseMetaData on the real Hive. */
class DatabaseMetaDataTest extends ResultTestBase {
  private static final String DB = "meta_db";

  /** How many columns JDBC gives each listing. */
  /** JDBC's, and one more where Hive's misspelt label is kept. */
  private static final Map<String, Integer> WIDTHS =
      Map.ofEntries(
          entry("getAttributes", 21),
          entry("getBestRowIdentifier", 8),
          entry("getCatalogs", 1),
          entry("getClientInfoProperties", 4),
          entry("getColumnPrivileges", 8),
          entry("getColumns", 24 + 1),
          entry("getCrossReference", 14 + 1),
          entry("getExportedKeys", 14 + 1),
          entry("getFunctionColumns", 17),
          entry("getFunctions", 6),
          entry("getImportedKeys", 14 + 1),
          entry("getIndexInfo", 13),
          entry("getPrimaryKeys", 6 + 1),
          entry("getProcedureColumns", 20),
          entry("getProcedures", 9),
          entry("getPseudoColumns", 12),
          entry("getSchemas", 2),
          entry("getSuperTables", 4),
          entry("getSuperTypes", 6),
          entry("getTablePrivileges", 7),
          entry("getTableTypes", 1),
          entry("getTables", 10),
          entry("getTypeInfo", 18),
          entry("getUDTs", 7),
          entry("getVersionColumns", 8));

  private DatabaseMetaData meta;

  @BeforeAll
  void createTables() throws SQLException {
    meta = connection.getMetaData();
    run("create database " + DB);
    run("use " + DB);
    run("create table parent (b int, a int, constraint pk primary key (b, a) disable novalidate)");
    run(
        "create table a__b (x int, y int, constraint fk foreign key (x, y) references parent (b, a) disable novalidate)");
    run(
        "create table axxb (price decimal(38,10) comment 'net', code varchar(5), note string, seen timestamp, parts array<int>, `f(x)` double) partitioned by (d date)");
    run("create view a_view as select 1 one");
    run("create function shout as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'");
  }

  @AfterAll
  void dropTables() throws SQLException {
    run("drop database " + DB + " cascade");
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private List<String> tables(String catalog, String schema, String table, String... types)
      throws SQLException {
    return rows(meta.getTables(catalog, schema, table, types), "TABLE_NAME");
  }

  @Test
  void everyMethodAnswersAndEveryListingHasJdbcsWidth() throws Exception {
    for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
      Object[] arguments =
          Stream.of(method.getParameterTypes())
              .map(type -> type == String.class ? DB : Array.get(Array.newInstance(type, 1), 0))
              .toArray();
      if (arguments.length > 1 && arguments[0] instanceof String) {
        arguments[0] = null;
      }
      Object answer = method.invoke(meta, arguments);
      assertNotNull(answer, method.getName());
      if (answer instanceof ResultSet listing) {
        assertEquals(
            WIDTHS.get(method.getName()), listing.getMetaData().getColumnCount(), method.getName());
        listing.close();
      }
    }
  }

  @Test
  void namesTheServerAndTheDriver() throws SQLException {
    assertEquals("Apache Hive", meta.getDatabaseProductName());
    assertEquals("4.0.1", meta.getDatabaseProductVersion());
    assertEquals(4, meta.getDatabaseMajorVersion());
    assertEquals("Hive JDBC", meta.getDriverName());
    assertTrue(meta.getStringFunctions().contains("UCASE"));
    assertSame(connection, meta.getConnection());
    assertTrue(List.of(meta.getSQLKeywords().split(",", -1)).contains("TBLPROPERTIES"));
    assertEquals(List.of("ApplicationName"), rows(meta.getClientInfoProperties(), "NAME"));
    try (Connection other =
        DriverManager.getConnection(HiveServer.shared().url() + ";user=ann;password=hush")) {
      assertEquals("ann", other.getMetaData().getUserName());
      assertFalse(other.getMetaData().getURL().contains("hush"));
    }
  }

  @Test
  void patternsMeanWhatJdbcSays() throws SQLException {
    assertEquals(
        List.of("a__b", "axxb", "parent", "a_view"), tables("", DB, null, (String[]) null));
    assertEquals(List.of("a__b", "axxb"), tables(null, "META\\_DB", "A__B"));
    assertEquals(List.of("a__b"), tables(null, DB, "a\\_\\_b"));
    assertEquals(List.of("parent"), tables(null, DB, "%%_rent"));
    assertEquals(List.of("a_view"), tables(null, DB, "%", "VIEW"));
    assertEquals(List.of(), tables(null, DB, "%", "SYNONYM"));
    assertEquals(List.of(), tables(null, DB, "\\*"));
    assertEquals(
        List.of(DB + " "), rows(meta.getSchemas(null, "meta_d%"), "TABLE_SCHEM", "TABLE_CATALOG"));
    assertEquals(
        List.of("f(x) 6"),
        rows(meta.getColumns(null, DB, "AXXB", "F(%"), "COLUMN_NAME", "ORDINAL_POSITION"));
  }

  @Test
  void theMetastoresNamesForTypesFindTablesOrViews() throws SQLException {
    List<String> all = List.of("a__b", "axxb", "parent");
    assertEquals(all, tables(null, DB, "%", "EXTERNAL_TABLE"));
    assertEquals(all, tables(null, DB, "%", "MANAGED_TABLE"));
    assertEquals(List.of("a_view"), tables(null, DB, "%", "VIRTUAL_VIEW"));
  }

  @Test
  void columnsAreDescribedAsAQueryDescribesThem() throws SQLException {
    assertEquals(
        List.of(
            "1 price 3 DECIMAL 38 10",
            "2 code 12 VARCHAR 5 null",
            "3 note 12 STRING 2147483647 null",
            "4 seen 93 TIMESTAMP 29 9",
            "5 parts 2003 array<int> null null",
            "6 f(x) 8 DOUBLE 15 15",
            "7 d 91 DATE 10 null"),
        rows(
            meta.getColumns(null, DB, "axxb", null),
            "ORDINAL_POSITION",
            "COLUMN_NAME",
            "DATA_TYPE",
            "TYPE_NAME",
            "COLUMN_SIZE",
            "DECIMAL_DIGITS"));
    assertEquals(
        List.of("net YES NO NO"),
        rows(
            meta.getColumns(null, DB, "axxb", "price"),
            "REMARKS",
            "IS_NULLABLE",
            "IS_AUTOINCREMENT",
            "IS_GENERATEDCOLUMN"));
  }

  @Test
  void typesAreInOrderAndListedOnce() throws SQLException {
    assertEquals(
        List.of("INDEX_TABLE", "MATERIALIZED_VIEW", "TABLE", "VIEW"),
        rows(meta.getTableTypes(), "TABLE_TYPE"));
    List<Integer> codes =
        rows(meta.getTypeInfo(), "DATA_TYPE").stream().map(Integer::valueOf).toList();
    assertEquals(codes.stream().sorted().toList(), codes);
    List<String> types =
        rows(meta.getTypeInfo(), "TYPE_NAME", "PRECISION", "CREATE_PARAMS", "LITERAL_PREFIX");
    assertTrue(
        types.containsAll(List.of("DECIMAL 38 precision,scale null", "VARCHAR 65535 length '")),
        types::toString);
  }

  @Test
  void functionsAreFoundByTheirSchema() throws SQLException {
    String[] shown = {"FUNCTION_SCHEM", "FUNCTION_NAME"};
    assertEquals(List.of("null abs"), rows(meta.getFunctions("", "%", "ABS"), shown));
    assertEquals(List.of(DB + " shout"), rows(meta.getFunctions(null, DB, null), shown));
  }

  @Test
  void keysAreFoundWithOrWithoutTheirSchema() throws SQLException {
    String[] shown = {
      "PKTABLE_NAME", "PKCOLUMN_NAME", "FKTABLE_NAME", "FKCOLUMN_NAME", "KEY_SEQ", "FK_NAME"
    };
    List<String> key = List.of("parent b a__b x 1 fk", "parent a a__b y 2 fk");
    for (String schema : new String[] {"META_DB", null}) {
      assertEquals(
          List.of("null b 1 pk", "null a 2 pk"),
          rows(
              meta.getPrimaryKeys(null, schema, "Parent"),
              "TABLE_CAT",
              "COLUMN_NAME",
              "KEY_SEQ",
              "PK_NAME"));
      assertEquals(key, rows(meta.getImportedKeys(null, schema, "a__b"), shown));
      assertEquals(key, rows(meta.getExportedKeys(null, schema, "parent"), shown));
      assertEquals(
          key, rows(meta.getCrossReference(null, schema, "parent", null, schema, "a__b"), shown));
      assertEquals(
          List.of(), rows(meta.getCrossReference(null, schema, "axxb", null, schema, "a__b")));
      assertEquals(List.of(), rows(meta.getImportedKeys(null, schema, "parent")));
      assertEquals(List.of(), rows(meta.getPrimaryKeys(null, schema, "missing")));
    }
  }

  @Test
  void aListingTakesTwoRoundTripsAndAKnownFactNone() throws Exception {
    try (Proxy proxy = Proxy.to(HiveServer.shared().port()).delay(Duration.ofMillis(150));
        Connection far = DriverManager.getConnection(proxy.url())) {
      proxy.resetRecord();
      assertEquals("Apache Hive", far.getMetaData().getDatabaseProductName());
      assertTrue(far.getMetaData().supportsUnion());
      assertEquals(List.of(), rows(far.getMetaData().getCatalogs()));
      assertEquals(List.of(), proxy.calls());
      assertEquals(4, far.getMetaData().getDatabaseMajorVersion());
      assertEquals(0, far.getMetaData().getDatabaseMinorVersion());
      assertEquals(List.of("GetInfo"), proxy.calls());
      proxy.resetRecord();
      assertEquals(4, rows(far.getMetaData().getTables(null, DB, "%", null)).size());
      assertEquals(2, proxy.roundTrips());
    }
  }

  @Test
  void everyClaimedConversionRuns() throws SQLException {
    Map<String, Integer> types =
        Map.of(
            "boolean",
            Types.BOOLEAN,
            "int",
            Types.INTEGER,
            "double",
            Types.DOUBLE,
            "decimal",
            Types.DECIMAL,
            "string",
            Types.VARCHAR,
            "binary",
            Types.BINARY,
            "date",
            Types.DATE,
            "timestamp",
            Types.TIMESTAMP);
    List<String> casts = new ArrayList<>();
    for (String from : types.keySet()) {
      for (String to : types.keySet()) {
        if (meta.supportsConvert(types.get(from), types.get(to))) {
          casts.add("cast(cast('1' as %s) as %s)".formatted(from, to));
        }
      }
    }
    assertEquals(35, select(String.join(", ", casts)).getMetaData().getColumnCount());
    assertFalse(meta.supportsConvert(Types.VARCHAR, Types.TIME));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void nullsSortAsClaimed(boolean high) throws SQLException {
    String url = HiveServer.shared().url() + "?hive.default.nulls.last=" + high;
    try (Connection other = DriverManager.getConnection(url);
        Statement statement = other.createStatement()) {
      String sql = "select n from (select explode(array(1, null)) n) t order by n desc";
      assertEquals(
          high ? List.of("null", "1") : List.of("1", "null"),
          rows(statement.executeQuery(sql), "n"));
      assertEquals(high, other.getMetaData().nullsAreSortedHigh());
      assertEquals(!high, other.getMetaData().nullsAreSortedLow());
    }
  }
}
