package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.value;
import static com.gridsum.jdbc.tests.Listings.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;

/** The answers that bound values give in each place, on a real server. */
final class LiteralPlaces {
  private static final Date DAY = Date.valueOf("2024-01-28");
  private static final Timestamp TIME = Timestamp.valueOf("2024-01-28 10:00:00");

  private final Connection connection;

  LiteralPlaces(Connection connection) {
    this.connection = connection;
  }

  /** The first row's texts, with {@code value} bound to every marker. */
  String run(String sql, Object value) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 1; i <= statement.getParameterMetaData().getParameterCount(); i++) {
        statement.setObject(i, value);
      }
      StringBuilder row = new StringBuilder();
      ResultSet rows = statement.execute() ? statement.getResultSet() : null;
      if (rows != null && rows.next()) {
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          row.append(i > 1 ? "|" : "").append(rows.getString(i));
        }
      }
      return row.toString();
    }
  }

  /** {@code timeText} is the string that a bound 10:00 on that day equals. */
  void assertTimesReadAsTheirNeighbours(String timeText) throws SQLException {
    assertEquals(
        "true|true|a_2024-01-28|2024",
        run(
            "select '2024-01-28 10:00:00' > ?, date '2024-01-28' = ?, concat_ws('_', 'a', ?), year(?)",
            DAY));
    assertEquals(
        "true|true",
        run("select '" + timeText + "' = ?, cast('2024-01-28 10:00:00' as timestamp) = ?", TIME));
  }

  void assertNumbersKeepTheirValue() throws SQLException {
    assertEquals(
        "86400000000|86400000000", run("select ? * 1000, 1000 * coalesce(?, 0)", 86_400_000L));
    assertEquals("86400000000", run("select ? * 1000", new BigDecimal("86400000")));
    assertEquals(
        "bc|c|2024-02-01",
        run("select substr('abc', ?), substr('abc', ? + 1), date_add('2024-01-28', ? * 2)", 2L));
    assertEquals("true|a0.1", run("select cast('0.1' as double) = ?, concat('a', ?)", 0.1f));
  }

  void assertConstantsAreTakenWhereNoExpressionIs() throws SQLException {
    run("create table placed (n int) tblproperties ('k'=?)", DAY);
    assertTrue(run("show tblproperties placed ('k')", null).contains("2024-01-28"));
    for (Object share : List.of(12.5, new BigDecimal("12.5"))) {
      assertEquals("true", run("select n > 0 from counted tablesample(? percent) limit 1", share));
      run("set hivevar:r=?", share);
      assertEquals("<12.5>", run("select '<${hivevar:r}>'", null));
    }
  }

  void assertValuesAreStoredInColumnsOfOtherTypes() throws SQLException {
    run(
        "create table stored (f float, d double, m decimal(4,2), s string) partitioned by (p string)",
        null);
    run("insert into table stored partition (p=?) values (?, ?, ?, ?)", 0.1f);
    assertEquals("0.1|0.1|true|0.1|0.1", run("select f, d, m * 10 = 1, s, p from stored", null));
  }
}
