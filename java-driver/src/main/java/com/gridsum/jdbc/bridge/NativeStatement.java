package com.gridsum.jdbc.bridge;

import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.QueryStatistics;
import com.gridsum.jdbc.result.CellParser;
import com.gridsum.jdbc.result.RowSource;
import com.gridsum.jdbc.result.Slice;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.logging.Level;

/** One execution of a statement in the core, and the source of its rows. */
public final class NativeStatement implements RowSource {
  private static final long NOT_YET = -1;
  private static final long PROGRESS_NANOS = 500_000_000;

  /** Keeps the connection from being reclaimed while its rows are read. */
  final NativeConnection connection;

  private final Handle handle;
  private final int[] sliceSizes = new int[3];
  private boolean escapesQuotes;
  private boolean exported;
  private volatile boolean closed;

  /** Until the starter has learned how it ended, a close by another thread keeps the handle. */
  private volatile boolean awaited = true;

  private volatile Runnable afterClose;

  NativeStatement(NativeConnection connection, long id) {
    this.connection = connection;
    handle = new Handle(this, id);
  }

  /** Waits for the first rows, the end or the error. */
  public Outcome outcome() throws SQLException {
    return outcome(null);
  }

  /** The same, telling {@code watcher} of the progress twice a second if it is not null. */
  public Outcome outcome(Consumer<ProgressReport> watcher) throws SQLException {
    long due = watcher == null ? 0 : System.nanoTime();
    for (Wait wait = new Wait(); ; wait.pause()) {
      if (watcher != null && System.nanoTime() - due >= 0) {
        tell(watcher);
        due = System.nanoTime() + PROGRESS_NANOS;
      }
      char[] packet = Native.outcome(idNoticingInterrupt(), wait.waitMillis());
      if (packet != null) {
        Outcome outcome = new Outcome(new PacketReader(packet));
        escapesQuotes = outcome.escapesQuotes;
        return outcome;
      }
    }
  }

  /** A failure to learn the progress shows in the outcome, if it matters. */
  public void tell(Consumer<ProgressReport> watcher) {
    try {
      watcher.accept(progress());
    } catch (SQLException e) {
      DriverLog.logger().log(Level.FINE, "The progress is not known", e);
    }
  }

  public ProgressReport progress() throws SQLException {
    return new ProgressReport(Wait.forJob(Native.progress(handle.id)));
  }

  public QueryStatistics statistics() throws SQLException {
    return new Statistics(Wait.forJob(Native.statistics(handle.id)));
  }

  long id() {
    return handle.id;
  }

  /** Waits only until the server has the statement, and says whether it will have rows. */
  public boolean accepted() throws SQLException {
    for (Wait wait = new Wait(); ; wait.pause()) {
      long hasRows = Native.accepted(idNoticingInterrupt(), wait.waitMillis());
      if (hasRows != NOT_YET) {
        return hasRows == 1;
      }
    }
  }

  /** A batch's counts so far. */
  public long[] counts() throws SQLException {
    return Native.counts(handle.id);
  }

  public List<String> log(boolean fromStart, int lines) throws SQLException {
    try {
      Wait.forJob(Native.fetchLog(handle.id, fromStart, lines));
      return new PacketReader(Native.takeLog(handle.id)).readTexts();
    } catch (SQLException e) {
      // The lines of an interrupted call wait for the next one.
      if (closed || Wait.interrupted()) {
        return new ArrayList<>();
      }
      throw e;
    }
  }

  public String operationId() {
    return new PacketReader(Native.operationId(handle.id)).readText();
  }

  public String queryId() throws SQLException {
    return closed ? null : Wait.forJob(Native.queryId(handle.id)).readText();
  }

  private long idNoticingInterrupt() throws SQLException {
    if (Wait.interrupted()) {
      Native.interrupt(handle.id);
    }
    return handle.id;
  }

  @Override
  public boolean advance(Slice into) throws SQLException {
    while (hasMore()) {
      into.reserve(sliceSizes[0], sliceSizes[1], sliceSizes[2]);
      int rows = Native.takeSlice(handle.id, into.cells, into.bytes, into.units);
      if (rows > 0) {
        into.rows = rows;
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean hasMore() throws SQLException {
    checkNotExported();
    for (Wait wait = new Wait(); ; wait.pause()) {
      long hasSlice = Native.nextSlice(idNoticingInterrupt(), wait.waitMillis(), sliceSizes);
      if (hasSlice != NOT_YET) {
        return hasSlice == 1;
      }
    }
  }

  @Override
  public void exportArrow(long address) throws SQLException {
    checkNotExported();
    Native.exportArrow(handle.id, this, address);
    exported = true;
  }

  private void checkNotExported() throws SQLException {
    if (exported) {
      throw Errors.badCursorState("The rows have been exported, and are read through Arrow");
    }
  }

  @Override
  public void rewind() throws SQLException {
    Native.rewind(handle.id);
  }

  @Override
  public int defaultFetchSize() {
    return connection.defaultFetchSize();
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    Native.setFetchSize(handle.id, rows);
  }

  @Override
  public CellParser parser() {
    return escapesQuotes ? NativeParser.ESCAPED_QUOTES : NativeParser.BARE_QUOTES;
  }

  public List<String> takeWarnings() throws SQLException {
    return new PacketReader(Native.executionWarnings(handle.id)).readTexts();
  }

  public void cancel() throws SQLException {
    Native.cancel(handle.id);
  }

  /** The thread that started the execution has no more to ask about its outcome. */
  public void stopAwaiting() {
    awaited = false;
    if (closed) {
      handle.release();
    }
  }

  public void runAfterClose(Runnable action) {
    afterClose = action;
  }

  /** The result of the next statement in the same call, or null. */
  public NativeStatement nextResult() throws SQLException {
    long next = Native.nextResult(handle.id);
    return next == NOT_YET ? null : new NativeStatement(connection, next);
  }

  @Override
  public void stillReading() {
    Native.stillReading(handle.id);
  }

  @Override
  public void closeRows() {
    if (!closed) {
      Native.closeResult(handle.id);
    }
    Runnable action = afterClose;
    if (action != null) {
      action.run();
    }
  }

  public void close() {
    closed = true;
    afterClose = null;
    if (awaited) {
      Native.halt(handle.id);
    }
    if (!awaited) {
      handle.release();
    }
  }
}
