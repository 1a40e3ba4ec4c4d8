package com.gridsum.jdbc.result;

import com.gridsum.jdbc.Errors;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;

/**
 * A result set's position and life: everything but its values. What stays true after a close is
 * still answered, as in Apache's driver.
 */
abstract class SliceCursor extends ByLabelResultSet {
  /** Half of a fetch of Apache's driver. */
  private static final int STRETCH_ROWS = 500;

  final Row row;
  final RowSource source;

  private final Statement statement;
  private final Column[] columns;
  private final int type;
  private final Slice slice = new Slice();
  private final Object closeLock = new Object();
  private volatile boolean closed;

  /**
   * The number of columns while on a row, and otherwise 0, so that a getter checks its argument,
   * the position and the closed state in one comparison. Raised only under {@link #closeLock}.
   */
  private int readableColumns;

  private long rowsBeforeSlice;
  private int rowsInSlice;
  private int rowInSlice;

  /** The row of the slice at which the source is next told that the reading goes on. */
  private int nextStop;

  private boolean pastEnd;
  private boolean lastWasNull;
  private int fetchSize;
  private int fetchDirection = FETCH_FORWARD;
  private Labels labels;

  SliceCursor(
      Statement statement, RowSource source, Column[] columns, Row row, int type, int fetchSize) {
    this.statement = statement;
    this.source = source;
    this.columns = columns;
    this.row = row;
    this.type = type;
    this.fetchSize = fetchSize;
  }

  /** Every getter starts here. Checks that the cell exists, and tells whether it is NULL. */
  final boolean readsNull(int column) throws SQLException {
    if (column < 1 || column > readableColumns) {
      throw whyUnreadable(column);
    }
    boolean isNull = row.isNull(column);
    lastWasNull = isNull;
    return isNull;
  }

  private SQLException whyUnreadable(int column) throws SQLException {
    checkOpen();
    if (column < 1 || column > columns.length) {
      return Errors.noSuchColumn(column, columns.length);
    }
    return Errors.badCursorState("There is no current row; read only after next() returned true");
  }

  private void checkOpen() throws SQLException {
    if (closed) {
      throw Errors.closed("result set");
    }
  }

  @Override
  public final boolean wasNull() throws SQLException {
    return lastWasNull;
  }

  @Override
  public final int findColumn(String label) throws SQLException {
    if (labels == null) {
      labels = new Labels(columns);
    }
    return labels.find(label);
  }

  @Override
  public final boolean next() throws SQLException {
    checkOpen();
    if (rowInSlice + 1 < nextStop) {
      row.moveTo(++rowInSlice);
      return true;
    }
    return nextStretch();
  }

  private boolean nextStretch() throws SQLException {
    if (rowInSlice + 1 >= rowsInSlice) {
      return nextSlice();
    }
    source.stillReading();
    row.moveTo(++rowInSlice);
    planStop();
    return true;
  }

  private void planStop() {
    int stretch = fetchSize > 0 ? Math.min(fetchSize, STRETCH_ROWS) : STRETCH_ROWS;
    nextStop = Math.min(rowsInSlice, rowInSlice + stretch);
  }

  private boolean nextSlice() throws SQLException {
    leaveSlice();
    boolean found = source.advance(slice);
    synchronized (closeLock) {
      // A close during the wait must not pass for the end of the rows.
      checkOpen();
      readableColumns = found ? columns.length : 0;
    }
    pastEnd = !found;
    if (found) {
      rowsInSlice = slice.rows;
      row.attach(slice);
      row.moveTo(0);
      planStop();
    }
    return found;
  }

  private void leaveSlice() {
    readableColumns = 0;
    rowsBeforeSlice += rowsInSlice;
    rowsInSlice = 0;
    nextStop = 0;
    rowInSlice = 0;
  }

  private boolean isOnRow() {
    return rowsInSlice > 0;
  }

  /** From 1; 0 before the first row, and one more than the count after the last. */
  private long position() {
    return rowsBeforeSlice + (isOnRow() || pastEnd ? rowInSlice + 1 : 0);
  }

  @Override
  public final int getRow() throws SQLException {
    // Programs written for Apache's driver count a result by reading to its end and asking this.
    long atEnd = type == TYPE_FORWARD_ONLY ? rowsBeforeSlice : 0;
    long number = isOnRow() ? position() : atEnd;
    if (number > Integer.MAX_VALUE) {
      throw Errors.outOfRange("The row number, " + number + ", does not fit an int");
    }
    return (int) number;
  }

  @Override
  public final boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return position() == 0 && source.hasMore();
  }

  @Override
  public final boolean isFirst() throws SQLException {
    checkOpen();
    return isOnRow() && position() == 1;
  }

  @Override
  public final boolean isLast() throws SQLException {
    checkOpen();
    return rowInSlice + 1 == rowsInSlice && !source.hasMore();
  }

  @Override
  public final boolean isAfterLast() throws SQLException {
    checkOpen();
    return pastEnd && rowsBeforeSlice > 0;
  }

  @Override
  public final void beforeFirst() throws SQLException {
    checkScrollable();
    rewind();
  }

  @Override
  public final void afterLast() throws SQLException {
    scrollTo(Long.MAX_VALUE);
  }

  @Override
  public final boolean first() throws SQLException {
    return scrollTo(1);
  }

  @Override
  public final boolean last() throws SQLException {
    checkScrollable();
    // Stopping short of the end saves reading the whole result a second time.
    boolean more = source.hasMore();
    while (more) {
      more = nextSlice() && source.hasMore();
    }
    return scrollTo(rowsBeforeSlice + rowsInSlice);
  }

  @Override
  public final boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  public final boolean relative(int rows) throws SQLException {
    return scrollTo(position() + rows);
  }

  @Override
  public final boolean absolute(int number) throws SQLException {
    return number >= 0 ? scrollTo(number) : last() && relative(number + 1);
  }

  /** The servers only go forward or start again, so a row behind the slice is fetched anew. */
  private boolean scrollTo(long target) throws SQLException {
    checkScrollable();
    if (target <= rowsBeforeSlice) {
      rewind();
    }
    if (target <= 0) {
      return false;
    }
    while (target > rowsBeforeSlice + rowsInSlice) {
      if (!nextSlice()) {
        return false;
      }
    }
    rowInSlice = (int) (target - rowsBeforeSlice - 1);
    row.moveTo(rowInSlice);
    return true;
  }

  private void rewind() throws SQLException {
    if (position() > 0) {
      source.rewind();
      leaveSlice();
      rowsBeforeSlice = 0;
      pastEnd = false;
    }
  }

  private void checkScrollable() throws SQLException {
    if (getType() == TYPE_FORWARD_ONLY) {
      throw Errors.badCursorState(
          "The result set is forward-only; create the statement with TYPE_SCROLL_INSENSITIVE");
    }
  }

  /** Only from before the first row, since the source no longer has the rest of the slice. */
  protected final void exportRows(long address) throws SQLException {
    checkOpen();
    if (position() > 0) {
      throw Errors.badCursorState("A result set is exported as Arrow before any row is read");
    }
    source.exportArrow(address);
  }

  @Override
  public final void close() {
    synchronized (closeLock) {
      closed = true;
      readableColumns = 0;
    }
    source.closeRows();
  }

  @Override
  public final boolean isClosed() {
    return closed;
  }

  @Override
  public final void setFetchSize(int rows) throws SQLException {
    checkOpen();
    // Programs pass Integer.MIN_VALUE, which asks MySQL's driver to stream.
    fetchSize = Math.max(rows, 0);
    source.setFetchSize(fetchSize);
  }

  @Override
  public final void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    if (direction == FETCH_REVERSE || direction == FETCH_UNKNOWN) {
      checkScrollable();
    } else if (direction != FETCH_FORWARD) {
      throw Errors.badArgument(direction + " is not a fetch direction");
    }
    fetchDirection = direction;
  }

  @Override
  public final int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize > 0 ? fetchSize : source.defaultFetchSize();
  }

  @Override
  public final int getFetchDirection() throws SQLException {
    return fetchDirection;
  }

  @Override
  public final int getType() throws SQLException {
    checkOpen();
    return type;
  }

  /** A commit does nothing on these servers, so it closes nothing. */
  @Override
  public final int getHoldability() throws SQLException {
    checkOpen();
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public final Statement getStatement() throws SQLException {
    return statement;
  }

  @Override
  public final ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return describe(columns);
  }

  protected ResultSetMetaData describe(Column[] columns) {
    return new ColumnsMetaData(columns);
  }

  /** Reading rows raises no warnings; the server's go to the statement. */
  @Override
  public final SQLWarning getWarnings() throws SQLException {
    return null;
  }

  @Override
  public final void clearWarnings() {}
}
