package org.apache.hive.jdbc;

import com.gridsum.jdbc.result.Column;
import com.gridsum.jdbc.result.RowSource;
import com.gridsum.jdbc.result.SliceResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Statement;

/** The name under which Apache's driver has every kind of result set. */
public abstract class HiveBaseResultSet extends SliceResultSet {
  HiveBaseResultSet(
      Statement statement,
      RowSource source,
      Column[] columns,
      int rowWidth,
      int type,
      int fetchSize,
      int maxFieldSize) {
    super(statement, source, columns, rowWidth, type, fetchSize, maxFieldSize);
  }

  @Override
  protected ResultSetMetaData describe(Column[] columns) {
    return new HiveResultSetMetaData(columns);
  }
}
