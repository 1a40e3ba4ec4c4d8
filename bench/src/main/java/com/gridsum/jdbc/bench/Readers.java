package com.gridsum.jdbc.bench;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** Ways of reading a row, written as an application would write them. */
final class Readers {
  interface RowReader {
    void read(ResultSet row, Sink sink) throws SQLException;
  }

  static final List<String> MIXED_LABELS =
      List.of(
          "id customer quantity price score amount rate shipped created status city note"
              .split(" ", -1));

  private Readers() {}

  static RowReader objects(int columns) {
    return (row, sink) -> {
      for (int column = 1; column <= columns; column++) {
        sink.putObject(row.getObject(column));
      }
    };
  }

  static RowReader strings(int columns) {
    return (row, sink) -> {
      for (int column = 1; column <= columns; column++) {
        sink.putObject(row.getString(column));
      }
    };
  }

  static RowReader stringsByLabel(List<String> labels) {
    String[] all = labels.toArray(String[]::new);
    return (row, sink) -> {
      for (String label : all) {
        sink.putObject(row.getString(label));
      }
    };
  }

  static void single(ResultSet row, Sink sink) throws SQLException {
    sink.putLong(row.getLong(1));
  }

  static void idAndText(ResultSet row, Sink sink) throws SQLException {
    sink.putLong(row.getInt(1));
    sink.putObject(row.getString(2));
  }

  static void cjk(ResultSet row, Sink sink) throws SQLException {
    idAndText(row, sink);
    sink.putObject(row.getString(3));
  }

  /** The last float is not read as a double, for which the drivers give different digits. */
  static void small(ResultSet row, Sink sink) throws SQLException {
    sink.putBoolean(row.getBoolean(1));
    sink.putLong(row.getByte(2));
    sink.putLong(row.getShort(3));
    sink.putDouble(row.getFloat(4));
    sink.putDouble(row.getFloat(5));
  }

  static void parsed(ResultSet row, Sink sink) throws SQLException {
    sink.putLong(row.getLong(1));
    sink.putDouble(row.getDouble(2));
    sink.putObject(row.getDate(3));
    sink.putObject(row.getTimestamp(4));
  }

  static void decimalsAsDoubles(ResultSet row, Sink sink) throws SQLException {
    for (int column = 1; column <= 4; column++) {
      sink.putDouble(row.getDouble(column));
    }
  }

  static void decimals(ResultSet row, Sink sink) throws SQLException {
    for (int column = 1; column <= 4; column++) {
      sink.putObject(row.getBigDecimal(column));
    }
  }

  static void timestamps(ResultSet row, Sink sink) throws SQLException {
    for (int column = 1; column <= 4; column++) {
      sink.putObject(row.getTimestamp(column));
    }
  }

  static void byType(ResultSet row, Sink sink) throws SQLException {
    ResultSetMetaData about = row.getMetaData();
    for (int column = 1; column <= about.getColumnCount(); column++) {
      switch (about.getColumnType(column)) {
        case Types.SMALLINT, Types.INTEGER, Types.BIGINT -> sink.putLong(row.getLong(column));
        case Types.DOUBLE -> sink.putDouble(row.getDouble(column));
        case Types.DECIMAL -> sink.putObject(row.getBigDecimal(column));
        case Types.TIMESTAMP -> sink.putObject(row.getTimestamp(column));
        default -> sink.putObject(row.getString(column));
      }
      sink.putBoolean(row.wasNull());
    }
  }

  static void typedNumbers(ResultSet row, Sink sink) throws SQLException {
    sink.putLong(row.getInt(1));
    sink.putLong(row.getInt(2));
    sink.putLong(row.getInt(3));
    sink.putBoolean(row.wasNull());
    sink.putLong(row.getLong(4));
    sink.putLong(row.getLong(5));
    sink.putLong(row.getLong(6));
    sink.putDouble(row.getDouble(7));
    sink.putDouble(row.getDouble(8));
    sink.putBoolean(row.wasNull());
  }

  static void typedMixed(ResultSet row, Sink sink) throws SQLException {
    sink.putLong(row.getLong(1));
    sink.putLong(row.getInt(2));
    sink.putLong(row.getShort(3));
    sink.putDouble(row.getDouble(4));
    sink.putDouble(row.getDouble(5));
    sink.putBoolean(row.wasNull());
    sink.putObject(row.getBigDecimal(6));
    sink.putObject(row.getBigDecimal(7));
    sink.putObject(row.getDate(8));
    sink.putObject(row.getTimestamp(9));
    sink.putObject(row.getString(10));
    sink.putObject(row.getString(11));
    sink.putObject(row.getString(12));
  }
}
