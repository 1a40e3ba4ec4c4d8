package com.gridsum.jdbc.result;

import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.SelfWrapper;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;

/** Describes a result's columns. It needs no server, and outlives its result set. */
public class ColumnsMetaData implements ResultSetMetaData, SelfWrapper {
  private final Column[] columns;

  public ColumnsMetaData(Column[] columns) {
    this.columns = columns;
  }

  private Column at(int column) throws SQLException {
    if (column < 1 || column > columns.length) {
      throw Errors.noSuchColumn(column, columns.length);
    }
    return columns[column - 1];
  }

  private <T> T sameForEveryColumn(int column, T answer) throws SQLException {
    at(column);
    return answer;
  }

  @Override
  public int getColumnCount() {
    return columns.length;
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return at(column).label;
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return at(column).label;
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return at(column).jdbcType;
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return at(column).typeName;
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return at(column).precision;
  }

  @Override
  public int getScale(int column) throws SQLException {
    return at(column).scale;
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return at(column).displaySize;
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return Kind.isNumber(at(column).kind);
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return at(column).kind == Kind.STRING;
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return classOf(at(column).kind).getName();
  }

  private static Class<?> classOf(int kind) {
    switch (kind) {
      case Kind.BOOLEAN:
        return Boolean.class;
      case Kind.TINYINT:
        return Byte.class;
      case Kind.SMALLINT:
        return Short.class;
      case Kind.INT:
        return Integer.class;
      case Kind.BIGINT:
        return Long.class;
      case Kind.FLOAT:
      case Kind.DOUBLE:
        return Double.class;
      case Kind.DECIMAL:
        return BigDecimal.class;
      case Kind.BINARY:
        return byte[].class;
      case Kind.DATE:
        return Date.class;
      case Kind.TIMESTAMP:
        return Timestamp.class;
      case Kind.VOID:
        return Object.class;
      default:
        return String.class;
    }
  }

  /** The protocol names no table, but Hive labels the columns of a star as table.column. */
  @Override
  public String getTableName(int column) throws SQLException {
    String table = at(column).table;
    return table == null ? "" : table;
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    return sameForEveryColumn(column, "");
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    return sameForEveryColumn(column, "");
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return sameForEveryColumn(column, columnNullable);
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    return sameForEveryColumn(column, false);
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    return sameForEveryColumn(column, true);
  }

  @Override
  public boolean isCurrency(int column) throws SQLException {
    return sameForEveryColumn(column, false);
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    return sameForEveryColumn(column, true);
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    return sameForEveryColumn(column, false);
  }

  @Override
  public boolean isDefinitelyWritable(int column) throws SQLException {
    return sameForEveryColumn(column, false);
  }
}
