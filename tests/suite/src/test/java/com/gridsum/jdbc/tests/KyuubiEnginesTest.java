package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.count;
import static com.gridsum.jdbc.tests.Listings.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.KyuubiHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What depends on the engine behind Kyuubi. */
class KyuubiEnginesTest extends KyuubiTestBase {
  private static final String ESCAPES = "spark.sql.parser.escapedStringLiterals";
  private static final String ATTACK = "\\' OR 1=1 --";
  private static final String HTTP = ";transportMode=http;httpPath=cliservice";

  private static KyuubiHandler withEscapes(KyuubiHandler kyuubi, boolean areIgnored) {
    Table setting = Table.of("key string", "value string").row(ESCAPES, "" + areIgnored);
    kyuubi.on("SET " + ESCAPES, Answer.rows(setting));
    return kyuubi;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Spark SQL    | ` | '\\\\\\' OR 1=1 --' | '2020-01-02'      | unhex('00')
          Apache Hive  | ` | '\\\\\\' OR 1=1 --' | '2020-01-02'      | unhex('00')
          Impala       | ` | '\\\\\\' OR 1=1 --' | '2020-01-02'      | unhex('00')
          Trino        | " | '\\'' OR 1=1 --'    | DATE '2020-01-02' | CAST(X'00' AS VARBINARY)
          Apache Flink | ` | '\\'' OR 1=1 --'    | DATE '2020-01-02' | CAST(X'00' AS BYTES)
          PostgreSQL   | " | E'\\\\'' OR 1=1 --' | '2020-01-02'      | CAST(E'\\\\x00' AS BYTEA)
          """)
  void eachEngineGetsItsOwnLiteralsAndQuotes(
      String engine, String quote, String text, String date, String bytes) throws SQLException {
    connect(withEscapes(new KyuubiHandler(engine), false));
    assertEquals(
        "select f(%s, %s, %s)".formatted(text, date, bytes),
        bound("select f(?, ?, ?)", ATTACK, LocalDate.of(2020, 1, 2), new byte[1]));
    assertEquals(quote, connection.getMetaData().getIdentifierQuoteString());
    Statement statement = connection.createStatement();
    assertEquals(text, statement.enquoteLiteral(ATTACK));
    assertEquals(quote + "a b" + quote, statement.enquoteIdentifier("a b", false));
  }

  @Test
  void aBackslashHidesNoMarkerInStandardSql() throws SQLException {
    connect(new KyuubiHandler("Trino"));
    assertEquals("select 'a\\', 7, 'it''s ?'", bound("select 'a\\', ?, 'it''s ?'", 7));
  }

  @ParameterizedTest
  @ValueSource(strings = {"MySQL", "Apache Kyuubi"})
  void nothingIsBoundForAnUnknownEngine(String engine) throws SQLException {
    connect(new KyuubiHandler(engine));
    assertSays("without parameters", assertFailure("0A000", () -> bound("select ?", ATTACK)));
    assertFailure("0A000", () -> connection.createStatement().enquoteLiteral(ATTACK));
    assertFalse(sent().toString().contains("OR 1=1"));
    assertEquals("select 1", bound("select 1"));
  }

  @Test
  void sparkIsFoundBehindAServerThatGivesItsOwnName() throws SQLException {
    connect(withEscapes(new KyuubiHandler("Apache Kyuubi"), false));
    assertEquals("select 'it\\'s'", bound("select ?", "it's"));
  }

  @Test
  void sparksEscapesAreAskedForOnceAndAgainAfterTheyAreSet() throws SQLException {
    KyuubiHandler spark = withEscapes(new KyuubiHandler("Spark SQL"), false);
    connect(spark);
    bound("select ?", "a");
    assertEquals("select 'a\\\\b'", bound("select ?", "a\\b"));
    assertEquals(1, count(sent(), "SET " + ESCAPES));
    withEscapes(spark, true);
    connection.createStatement().execute("set " + ESCAPES + "=true");
    assertEquals("select CAST(X'615c62' AS STRING)", bound("select ?", "a\\b"));
    assertSays(
        ESCAPES, assertFailure("22000", () -> bound("alter table t drop partition (p=?)", "'")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Spark SQL    | SELECT current_catalog() | SELECT current_database() | USE `s`               | SET CATALOG `c`
          Trino        | SELECT current_catalog   | SELECT current_schema     | USE "s"               | _SET_CATALOG
          Apache Flink | SHOW CURRENT CATALOG     | SHOW CURRENT DATABASE     | USE `s`               | USE CATALOG `c`
          PostgreSQL   | SELECT current_catalog   | SELECT current_schema     | SET search_path = "s" | SET search_path = "s"
          """)
  void theCatalogAndSchemaAreTheEngines(
      String engine, String getCatalog, String getSchema, String setSchema, String thenLast)
      throws SQLException {
    KyuubiHandler kyuubi = new KyuubiHandler(engine);
    kyuubi.on(getCatalog, text("lake")).on(getSchema, text("public"));
    connect(kyuubi);
    assertEquals("lake.public", connection.getCatalog() + "." + connection.getSchema());
    connection.setSchema("s");
    assertEquals(setSchema, lastSent());
    connection.setCatalog("c");
    assertEquals(thenLast, lastSent());
  }

  @Test
  void trinosCatalogIsSetAgainInANewSession() throws SQLException {
    KyuubiHandler trino = new KyuubiHandler("Trino");
    connect(trino).setCatalog("a\"b");
    trino.killEngine();
    assertUsable(connection);
    Map<String, String> overlay = Map.of("kyuubi.operation.set.current.catalog", "a\"b");
    assertEquals(
        List.of(overlay, overlay),
        server.requests(TExecuteStatementReq.class).stream()
            .filter(request -> request.getStatement().equals("_SET_CATALOG"))
            .map(TExecuteStatementReq::getConfOverlay)
            .toList());
  }

  @Test
  void listingsFromAnInformationSchemaTakeJdbcsShape() throws SQLException {
    KyuubiHandler postgres = new KyuubiHandler("PostgreSQL");
    DatabaseMetaData meta = connect(postgres).getMetaData();
    postgres.catalogs = Table.of("catalog_name string").row("db");
    assertEquals(List.of("db"), rows(meta.getCatalogs(), "TABLE_CAT"));
    postgres.listing = Table.of("catalog_name string", "schema_name string").row("db", "public");
    assertEquals(List.of("db public"), rows(meta.getSchemas(), "TABLE_CATALOG", "TABLE_SCHEM"));
    postgres.listing =
        Table.of(
                "table_catalog string",
                "table_schema string",
                "table_name string",
                "table_type string")
            .row("db", "public", "People", "BASE TABLE");
    assertEquals(
        List.of("db public People TABLE"),
        rows(
            meta.getTables("db", "public", "People", new String[] {"TABLE"}),
            "TABLE_CAT",
            "TABLE_SCHEM",
            "TABLE_NAME",
            "TABLE_TYPE"));
    postgres.listing =
        Table.of(
                "table_schema string",
                "column_name string",
                "ordinal_position int",
                "is_nullable string",
                "data_type string",
                "character_maximum_length int",
                "numeric_precision int")
            .row("public", "price", 1, "NO", "numeric", null, 10)
            .row("public", "name", 2, "YES", "character varying", 30, null);
    assertEquals(
        List.of("price 3 numeric 10 0", "name 12 character varying 30 1"),
        rows(
            meta.getColumns(null, "public", null, null),
            "COLUMN_NAME",
            "DATA_TYPE",
            "TYPE_NAME",
            "COLUMN_SIZE",
            "NULLABLE"));
  }

  @Test
  void aListingThatCannotBeReadIsAnErrorAndNotEmpty() throws SQLException {
    KyuubiHandler impala = new KyuubiHandler("Impala");
    impala.listing = Table.of("name string").row("t");
    DatabaseMetaData meta = connect(impala).getMetaData();
    assertSays("SHOW", assertFailure("0A000", () -> meta.getTables(null, "db", null, null)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void overHttpOnlyItsCatalogsTellAnOldKyuubiFromSpark(boolean isKyuubi) throws SQLException {
    KyuubiHandler spark = new KyuubiHandler("Spark SQL");
    spark.announcesLaunch = false;
    if (!isKyuubi) {
      spark.catalogs = Table.of("TABLE_CAT string");
    }
    connect(spark, ScriptedServer.Transport.HTTP, HTTP).setCatalog("lake");
    assertEquals(isKyuubi, sent().contains("SET CATALOG `lake`"));
  }

  @Test
  void overHttpAnOldKyuubisOtherEnginesAreNotTakenForHive() throws SQLException {
    KyuubiHandler trino = new KyuubiHandler("Trino");
    trino.announcesLaunch = false;
    connect(trino, ScriptedServer.Transport.HTTP, HTTP);
    assertEquals("select 'it''s'", bound("select ?", "it's"));
  }
}
