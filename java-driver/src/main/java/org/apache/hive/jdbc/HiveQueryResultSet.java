package org.apache.hive.jdbc;

import com.gridsum.jdbc.result.Column;
import com.gridsum.jdbc.result.RowSource;
import java.sql.Statement;

/** A result set, under the name that programs written for Apache's driver cast to. */
public class HiveQueryResultSet extends HiveBaseResultSet {
  HiveQueryResultSet(
      Statement statement,
      RowSource source,
      Column[] columns,
      int rowWidth,
      int type,
      int fetchSize,
      int maxFieldSize) {
    super(statement, source, columns, rowWidth, type, fetchSize, maxFieldSize);
  }
}
