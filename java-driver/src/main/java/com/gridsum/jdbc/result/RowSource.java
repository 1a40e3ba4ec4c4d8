package com.gridsum.jdbc.result;

import com.gridsum.jdbc.Errors;
import java.sql.SQLException;

/** Where a result set gets its rows. */
public interface RowSource {
  /**
   * Waits for the next rows, at least one. Returns false at the end; the end or a failure is
   * repeated on later calls.
   */
  boolean advance(Slice into) throws SQLException;

  /** Waits until it is known whether another advance would give rows. */
  boolean hasMore() throws SQLException;

  /** Makes the next advance start at the first row again. */
  void rewind() throws SQLException;

  /** Hands the rows that no advance has given to an {@code ArrowArrayStream} at this address. */
  default void exportArrow(long address) throws SQLException {
    throw Errors.unsupported("these rows as Arrow");
  }

  /** Called every few hundred rows, so that a slow reader can be told from one that has stopped. */
  default void stillReading() {}

  void setFetchSize(int rows) throws SQLException;

  /** What stands for the fetch size while none is set; 0 for rows that are not fetched. */
  default int defaultFetchSize() {
    return 0;
  }

  CellParser parser();

  /** May be called more than once, and from any thread. */
  void closeRows();
}
