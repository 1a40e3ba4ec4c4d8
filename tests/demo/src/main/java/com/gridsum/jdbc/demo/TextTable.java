package com.gridsum.jdbc.demo;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Draws the start of a result as a table for a terminal. */
final class TextTable {
  private static final int MAX_ROWS = 100;
  private static final int WIDEST_CELL = 120;

  private TextTable() {}

  static String of(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    int[] widths = new int[columns.getColumnCount()];
    List<String[]> rows = new ArrayList<>();
    for (boolean isHeader = true;
        isHeader || (rows.size() <= MAX_ROWS && result.next());
        isHeader = false) {
      String[] cells = new String[widths.length];
      for (int i = 0; i < cells.length; i++) {
        cells[i] = shown(isHeader ? columns.getColumnLabel(i + 1) : result.getString(i + 1));
        widths[i] = Math.max(widths[i], cells[i].length());
      }
      rows.add(cells);
    }
    StringBuilder rule = new StringBuilder("+");
    StringBuilder format = new StringBuilder("|");
    for (int width : widths) {
      rule.append(String.join("", Collections.nCopies(width + 2, "-"))).append('+');
      format.append(" %-").append(Math.max(width, 1)).append("s |");
    }
    List<String> lines = new ArrayList<>();
    for (String[] cells : rows) {
      lines.add(String.format(format.toString(), (Object[]) cells));
    }
    lines.add(0, rule.toString());
    lines.add(2, rule.toString());
    lines.add(rule.toString());
    if (rows.size() > MAX_ROWS && result.next()) {
      lines.add("Only the first " + MAX_ROWS + " rows are shown.");
    }
    return String.join(System.lineSeparator(), lines);
  }

  /** A control character in the data must not reach the terminal. */
  private static String shown(String cell) {
    if (cell == null) {
      return "NULL";
    }
    String cut = cell.length() > WIDEST_CELL ? cell.substring(0, WIDEST_CELL) + "..." : cell;
    return cut.replaceAll("\\p{Cc}", " ");
  }
}
