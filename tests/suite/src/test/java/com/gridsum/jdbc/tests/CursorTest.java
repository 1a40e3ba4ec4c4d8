package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class CursorTest extends ResultTestBase {
  private static final String THREE_ROWS = "SELECT explode(array(10, 20, 30))";
  private static final String BAD_CURSOR = "24000";

  private static String position(ResultSet rows) throws SQLException {
    return rows.getRow()
        + (rows.isBeforeFirst() ? " before" : "")
        + (rows.isFirst() ? " first" : "")
        + (rows.isLast() ? " last" : "")
        + (rows.isAfterLast() ? " after" : "");
  }

  @Test
  void aForwardCursorKnowsWhereItIs() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(1);
      ResultSet rows = statement.executeQuery(THREE_ROWS);
      assertEquals("0 before", position(rows));
      assertFails(BAD_CURSOR, () -> rows.getInt(1));
      for (String expected : List.of("1 first", "2", "3 last")) {
        assertTrue(rows.next());
        assertEquals(expected, position(rows));
        assertEquals(rows.getRow() * 10, rows.getInt(1));
      }
      assertFalse(rows.next());
      assertFalse(rows.next());
      assertEquals("3 after", position(rows));
      assertFails(BAD_CURSOR, () -> rows.getInt(1));
      assertFails(BAD_CURSOR, rows::beforeFirst);
    }
  }

  @Test
  void anEmptyResultHasNoPosition() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSet rows = statement.executeQuery("SELECT 1 LIMIT 0");
      assertEquals("0", position(rows));
      assertFalse(rows.next());
      assertEquals("0", position(rows));
    }
  }

  @Test
  void aScrollableCursorStartsAgain() throws SQLException {
    try (Statement statement =
        connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
      ResultSet rows = statement.executeQuery(THREE_ROWS);
      for (int pass = 0; pass < 2; pass++) {
        List<Integer> values = new ArrayList<>();
        while (rows.next()) {
          values.add(rows.getInt(1));
        }
        assertEquals(List.of(10, 20, 30), values);
        rows.beforeFirst();
        assertEquals("0 before", position(rows));
      }
      assertTrue(rows.absolute(-2));
      assertEquals(20, rows.getInt(1));
    }
  }

  @Test
  void closingTheStatementEndsReading() throws SQLException {
    ResultSet row = select("1 AS v");
    assertFails("07009", () -> row.getInt(0));
    assertFails("07009", () -> row.getInt(2));
    assertFails("0A000", () -> row.updateInt("v", 2));
    row.getStatement().close();
    assertTrue(row.isClosed());
    for (Executable call :
        List.<Executable>of(
            row::next, row::getMetaData, () -> row.getInt(1), () -> row.getInt("v"))) {
      assertFails("HY010", call);
    }
  }
}
