package org.apache.hive.jdbc;

import com.gridsum.jdbc.result.Column;
import com.gridsum.jdbc.result.ColumnsMetaData;

/** A result's columns, under the name that programs written for Apache's driver cast to. */
public class HiveResultSetMetaData extends ColumnsMetaData {
  HiveResultSetMetaData(Column[] columns) {
    super(columns);
  }
}
