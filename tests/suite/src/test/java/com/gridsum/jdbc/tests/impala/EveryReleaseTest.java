package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Listings.rows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.impala.Release;
import java.math.BigDecimal;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What is particular to Impala in types, parameters and listings, on each of its releases. */
@ParameterizedClass
@EnumSource(Release.class)
class EveryReleaseTest extends ImpalaTestBase {
  @Parameter Release release;
  private Client client;

  @BeforeEach
  void open() throws SQLException {
    client = connect(impala(release, threeRows()), "");
  }

  @Test
  void theServerIsKnownForImpala() throws Exception {
    assertEquals("Impala", client.connection.getMetaData().getDatabaseProductName());
    assertTrue(client.connection.isValid(30));
    assertEquals(
        List.of(client.connection.getSchema()), client.column("select current_database()"));
  }

  @Test
  void eachTypeIsReadAsItsJavaClass() throws Exception {
    ResultSet row =
        client.query(
            """
            select true, cast(70000 as int), cast(-9000000000 as bigint), cast('0.25' as double),
              cast('12.5' as decimal(9,2)), 'a\\'b', cast('ab' as char(4)),
              cast('2020-01-02 03:04:05.12' as timestamp), cast(null as int), null, cast('0.1' as float)
            """);
    assertTrue(row.next());
    Timestamp time = Timestamp.valueOf("2020-01-02 03:04:05.12");
    Object[] expected = {
      true, 70000, -9000000000L, 0.25, new BigDecimal("12.50"), "a'b", "ab  ", time, null, null
    };
    for (int column = 1; column <= expected.length; column++) {
      assertEquals(expected[column - 1], row.getObject(column));
    }
    assertEquals("0.1", row.getString(11));
  }

  @Test
  void aBoundValueComesBackUnchanged() throws Exception {
    PreparedStatement echo = client.connection.prepareStatement("select ? as v");
    Timestamp time = Timestamp.valueOf("2020-01-02 03:04:05.123456789");
    for (Object value :
        List.of(
            "it's \"北京\" \\ \\% -- ? ${x}\n\0" + "12",
            -7,
            -9000000000L,
            0.1,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            new BigDecimal("-12.50"),
            true,
            time)) {
      echo.setObject(1, value);
      ResultSet row = echo.executeQuery();
      assertTrue(row.next());
      assertEquals(value, row.getObject(1, value.getClass()));
    }
    PreparedStatement difference = client.connection.prepareStatement("select 1-?");
    difference.setInt(1, -5);
    assertEquals(List.of("6"), column(difference.executeQuery()));
  }

  @Test
  void aBatchFillsATableThatTheMetadataDescribes() throws Exception {
    String table = "gs_jdbc_test_" + Long.toHexString(System.nanoTime());
    String schema = client.connection.getSchema();
    client.run("create table " + table + " (id int, name string, price decimal(9,2))");
    try {
      PreparedStatement insert =
          client.connection.prepareStatement("insert into " + table + " values (?, ?, ?)");
      for (int id = 1; id <= 3; id++) {
        insert.setInt(1, id);
        insert.setString(2, id == 2 ? null : "n'" + id);
        insert.setBigDecimal(3, new BigDecimal(id + ".50"));
        insert.addBatch();
      }
      assertArrayEquals(new int[] {1, 1, 1}, insert.executeBatch());
      assertEquals(
          List.of("1 n'1 1.50", "2 null 2.50", "3 n'3 3.50"),
          rows(client.query("select * from " + table + " order by id"), "id", "name", "price"));

      DatabaseMetaData metadata = client.connection.getMetaData();
      assertEquals(List.of(schema), rows(metadata.getSchemas(null, schema), "TABLE_SCHEM"));
      assertEquals(
          List.of(" " + table + " TABLE null"),
          rows(
              metadata.getTables(null, schema, table.toUpperCase(Locale.ROOT), null),
              "TABLE_CAT",
              "TABLE_NAME",
              "TABLE_TYPE",
              "REF_GENERATION"));
      assertEquals(
          List.of(schema + " price 3 9 2 NO"),
          rows(
              metadata.getColumns(null, schema, table, "pr%"),
              "TABLE_SCHEM",
              "COLUMN_NAME",
              "ORDINAL_POSITION",
              "COLUMN_SIZE",
              "DECIMAL_DIGITS",
              "IS_AUTOINCREMENT"));
      assertEquals(
          List.of(),
          rows(metadata.getTables(null, schema, table.replace('j', '['), null), "TABLE_NAME"));
    } finally {
      client.run("drop table " + table);
    }
  }

  @Test
  void setMemLimitReachesTheServer() throws Exception {
    assertEquals(0, client.update("SET MEM_LIMIT=1.5g"));
    assertTrue(rows(client.query("SET"), "option", "value").contains("MEM_LIMIT 1610612736"));
  }
}
