package org.apache.hive.jdbc;

import com.gridsum.jdbc.result.Column;
import com.gridsum.jdbc.result.RowSource;
import java.sql.SQLException;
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

  /**
   * All rows as Arrow, for an application that has {@code arrow-c-data}. No row may have been read.
   * Keep this result set open while reading, and close the reader too.
   *
   * @param allocator an {@code org.apache.arrow.memory.BufferAllocator}
   * @return an {@code org.apache.arrow.vector.ipc.ArrowReader}
   */
  public final AutoCloseable getArrowReader(Object allocator) throws SQLException {
    return ArrowReaders.open(allocator, this);
  }

  /**
   * The same rows through Arrow's C stream interface, for any other consumer, which must release
   * the stream.
   *
   * @param address that of a {@code struct ArrowArrayStream} to fill. The driver writes there, and
   *     cannot check that it may
   */
  public final void exportArrowStream(long address) throws SQLException {
    exportRows(address);
  }
}
