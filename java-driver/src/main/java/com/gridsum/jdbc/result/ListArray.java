package com.gridsum.jdbc.result;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A list as a JDBC array. Type maps are ignored: the servers have no named user types. */
class ListArray extends Detached<Elements> implements Array {
  private final ElementType type;
  private final CellParser parser;

  ListArray(Elements list, CellParser parser) {
    super("Array", list);
    this.type = ElementType.of(list.elements());
    this.parser = parser;
  }

  @Override
  public String getBaseTypeName() {
    return type.typeName;
  }

  @Override
  public int getBaseType() {
    return type.jdbcType;
  }

  @Override
  public Object getArray() throws SQLException {
    return getArray(1, Integer.MAX_VALUE);
  }

  @Override
  public Object getArray(Map<String, Class<?>> typeMap) throws SQLException {
    return getArray();
  }

  @Override
  public Object getArray(long position, int count) throws SQLException {
    List<?> all = content().elements();
    List<?> part = all.subList(start(position, all.size()), end(position, count, all.size()));
    return part.toArray((Object[]) java.lang.reflect.Array.newInstance(type.javaClass, 0));
  }

  @Override
  public Object getArray(long position, int count, Map<String, Class<?>> typeMap)
      throws SQLException {
    return getArray(position, count);
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    return getResultSet(1, Integer.MAX_VALUE);
  }

  @Override
  public ResultSet getResultSet(Map<String, Class<?>> typeMap) throws SQLException {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long position, int count) throws SQLException {
    int size = content().elements().size();
    return new ElementRows(
            content(), type, start(position, size), end(position, count, size), parser)
        .resultSet();
  }

  @Override
  public ResultSet getResultSet(long position, int count, Map<String, Class<?>> typeMap)
      throws SQLException {
    return getResultSet(position, count);
  }

  /** The server's text, which tools show in their grids. */
  @Override
  public String toString() {
    try {
      return content().text();
    } catch (SQLException freed) {
      return freed.getMessage();
    }
  }
}
