package org.apache.hive.jdbc;

import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.QueryProgress;
import com.gridsum.jdbc.QueryStatistics;
import com.gridsum.jdbc.Warnings;
import com.gridsum.jdbc.base.BaseStatement;
import com.gridsum.jdbc.bridge.NativeCatalog;
import com.gridsum.jdbc.bridge.NativeConnection;
import com.gridsum.jdbc.bridge.NativeStatement;
import com.gridsum.jdbc.bridge.Outcome;
import com.gridsum.jdbc.bridge.Parameter;
import com.gridsum.jdbc.result.SliceResultSet;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hive.jdbc.logs.InPlaceUpdateStream;

/** A statement. Other threads may cancel or close it while it runs. */
public class HiveStatement extends BaseStatement {
  private static final int LOG_LINES = 1000;

  final HiveConnection connection;
  private final List<String> batch = new ArrayList<>();
  private final Warnings warnings = new Warnings();

  /** Guards the fields below. It is never held while waiting. */
  final Object lock = new Object();

  private NativeStatement execution;

  private SliceResultSet results;

  /** The results that getMoreResults has left open. */
  private final Map<SliceResultSet, NativeStatement> kept = new HashMap<>();

  private boolean hasOutcome;
  private long updateCount = -1;
  private boolean closeOnCompletion;
  private boolean cancelled;
  private boolean isListing;
  private volatile boolean closed;
  private volatile boolean mayLog = true;
  private volatile ProgressBar progressBar;

  /** An execution that executeAsync has left running. */
  private volatile NativeStatement unfinished;

  HiveStatement(HiveConnection connection, int resultSetType) {
    super(resultSetType);
    this.connection = connection;
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return finish(start(sql, null));
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return query(sql, null);
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return updateResult(execute(sql));
  }

  final ResultSet query(String sql, Parameter[] values) throws SQLException {
    NativeStatement started;
    synchronized (lock) {
      options.wantsRows = true;
      try {
        started = start(sql, values);
      } finally {
        options.wantsRows = false;
      }
    }
    return queryResult(finish(started));
  }

  NativeStatement start(String sql, Parameter[] values) throws SQLException {
    synchronized (lock) {
      reset();
      return adopt(connection.core.execute(sql, values, options));
    }
  }

  /** Closes the last execution, so that its close goes out ahead of the next request. */
  private void reset() throws SQLException {
    checkOpen();
    discard();
    warnings.clear();
  }

  private NativeStatement adopt(NativeStatement started) {
    execution = started;
    cancelled = false;
    mayLog = true;
    return started;
  }

  /** Waits for an execution's outcome, and says whether it is a result set. */
  final boolean finish(NativeStatement started) throws SQLException {
    try {
      return takeOutcome(started);
    } finally {
      started.stopAwaiting();
    }
  }

  private boolean takeOutcome(NativeStatement started) throws SQLException {
    Outcome outcome;
    ProgressBar bar = progressBar;
    try {
      outcome = bar == null ? started.outcome() : started.outcome(bar::show);
    } finally {
      if (bar != null) {
        started.tell(bar::show);
      }
      ended(started);
    }
    synchronized (lock) {
      if (execution != started) {
        throw Errors.closed("statement's execution");
      }
      updateCount = outcome.count;
      hasOutcome = true;
      if (outcome.columns != null) {
        results =
            new HiveQueryResultSet(
                isListing ? null : this,
                started,
                outcome.columns,
                outcome.rowWidth,
                getResultSetType(),
                options.fetchSize,
                getMaxFieldSize());
        started.runAfterClose(new Completion(started));
      }
      return results != null;
    }
  }

  private void ended(NativeStatement finished) throws SQLException {
    mayLog = false;
    warnings.add(finished.takeWarnings());
  }

  private ResultSet queryResult(boolean hasResults) throws SQLException {
    if (!hasResults) {
      throw new SQLException("The query did not generate a result set!", "02000");
    }
    return getResultSet();
  }

  /** Any statement may be run as an update, as with Apache's driver. */
  final long updateResult(boolean hasResults) throws SQLException {
    synchronized (lock) {
      if (hasResults && results != null) {
        execution.runAfterClose(null);
        results.close();
        results = null;
        updateCount = 0;
      }
      return getLargeUpdateCount();
    }
  }

  private void discard() {
    if (execution != null) {
      execution.close();
    }
    if (results != null) {
      results.close();
    }
    closeKept();
    execution = null;
    unfinished = null;
    results = null;
    hasOutcome = false;
    updateCount = -1;
  }

  private void closeKept() {
    if (kept.isEmpty()) {
      return;
    }
    // Closing a result may close this statement, which comes here again.
    Map<SliceResultSet, NativeStatement> all = new HashMap<>(kept);
    kept.clear();
    for (Map.Entry<SliceResultSet, NativeStatement> result : all.entrySet()) {
      if (result.getValue() != execution) {
        result.getValue().close();
      }
      result.getKey().close();
    }
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    finishAsync();
    synchronized (lock) {
      checkOpen();
      return results;
    }
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    finishAsync();
    synchronized (lock) {
      checkOpen();
      return updateCount;
    }
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    if (current < CLOSE_CURRENT_RESULT || current > CLOSE_ALL_RESULTS) {
      throw Errors.badArgument("getMoreResults has no option " + current);
    }
    return stepToNextResult(current, current);
  }

  /** Keeps the last result open, since programs written for Apache's driver go on reading it. */
  @Override
  public boolean getMoreResults() throws SQLException {
    return stepToNextResult(CLOSE_CURRENT_RESULT, KEEP_CURRENT_RESULT);
  }

  private boolean stepToNextResult(int ifMore, int ifLast) throws SQLException {
    finishAsync();
    NativeStatement next;
    synchronized (lock) {
      next = hasOutcome ? execution.nextResult() : null;
      int current = next == null ? ifLast : ifMore;
      NativeStatement left = execution;
      SliceResultSet leftResults = results;
      execution = next == null ? left : next;
      hasOutcome = false;
      results = null;
      updateCount = -1;
      if (leftResults != null && current != CLOSE_CURRENT_RESULT) {
        kept.put(leftResults, left);
      } else {
        if (next != null) {
          left.close();
        }
        if (leftResults != null) {
          leftResults.close();
        }
      }
      if (current == CLOSE_ALL_RESULTS) {
        closeKept();
      }
    }
    return next != null && finish(next);
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(sql);
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    NativeStatement started;
    synchronized (lock) {
      reset();
      started = adopt(startBatch());
      clearBatch();
    }
    try {
      takeOutcome(started);
      return started.counts();
    } catch (SQLException e) {
      throw new BatchUpdateException(
          e.getMessage(), e.getSQLState(), e.getErrorCode(), started.counts(), e);
    } finally {
      started.stopAwaiting();
    }
  }

  NativeStatement startBatch() throws SQLException {
    return connection.core.executeBatch(batch, options);
  }

  /**
   * Returns once the server has accepted the statement, and says whether it will have rows. The
   * getters of the result wait for its end.
   */
  public boolean executeAsync(String sql) throws SQLException {
    NativeStatement started = start(sql, null);
    try {
      boolean hasRows = started.accepted();
      unfinished = started;
      return hasRows;
    } catch (SQLException e) {
      ended(started);
      throw e;
    } finally {
      started.stopAwaiting();
    }
  }

  private void finishAsync() throws SQLException {
    NativeStatement started = unfinished;
    if (started != null) {
      unfinished = null;
      finish(started);
    }
  }

  /** True from before the execution, since callers start their log thread first, until its end. */
  public boolean hasMoreLogs() {
    return mayLog;
  }

  /** The lines of the server's log since the last call; none when no statement is on the server. */
  public List<String> getQueryLog() throws SQLException {
    return getQueryLog(true, LOG_LINES);
  }

  public List<String> getQueryLog(boolean incremental, int fetchSize) throws SQLException {
    NativeStatement current;
    synchronized (lock) {
      if (closed || cancelled) {
        throw new ClosedOrCancelledStatementException("The statement has been closed or cancelled");
      }
      current = execution;
    }
    return current == null
        ? new ArrayList<>()
        : current.log(!incremental, fetchSize > 0 ? fetchSize : LOG_LINES);
  }

  /** The server's id of the running or open statement, or null. */
  public String getQueryId() throws SQLException {
    NativeStatement current = current();
    return current == null ? null : current.queryId();
  }

  /** The operation's id for YARN's timeline server, or null. */
  public String getYarnATSGuid() {
    synchronized (lock) {
      return execution == null ? null : execution.operationId();
    }
  }

  /**
   * The stage of the running or last statement, and a fraction where the server gives one; null
   * before the first. The server is asked for fractions only from the first call on.
   */
  public QueryProgress getProgress() throws SQLException {
    NativeStatement current = current();
    return current == null ? null : current.progress().progress;
  }

  /** Where the time of the running or last statement went; null before the first. */
  public QueryStatistics getStatistics() throws SQLException {
    NativeStatement current = current();
    return current == null ? null : current.statistics();
  }

  private NativeStatement current() {
    synchronized (lock) {
      return execution;
    }
  }

  /** Has Beeline's or Zeppelin's progress bar follow this statement's executions. */
  public void setInPlaceUpdateStream(InPlaceUpdateStream stream) {
    progressBar = stream == null ? null : new ProgressBar(stream);
  }

  @Override
  public void cancel() throws SQLException {
    synchronized (lock) {
      if (execution != null) {
        execution.cancel();
        cancelled = true;
      }
    }
  }

  @Override
  public void close() throws SQLException {
    dispose();
  }

  final void dispose() {
    synchronized (lock) {
      closed = true;
      mayLog = false;
      discard();
    }
    connection.forget(this);
  }

  @Override
  public boolean isClosed() throws SQLException {
    return closed;
  }

  /** Apache's name for {@link #isClosed}. */
  public boolean isQueryClosed() throws SQLException {
    return closed;
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    synchronized (lock) {
      closeOnCompletion = true;
    }
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    synchronized (lock) {
      return closeOnCompletion;
    }
  }

  @Override
  public SQLWarning getWarnings() throws SQLException {
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    warnings.clear();
  }

  @Override
  protected final NativeConnection core() {
    return connection.core;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return connection;
  }

  /** Runs a listing of DatabaseMetaData. The statement closes with its result. */
  final ResultSet list(String method, String[] arguments) throws SQLException {
    NativeStatement started;
    synchronized (lock) {
      checkOpen();
      closeOnCompletion = true;
      isListing = true;
      started = adopt(NativeCatalog.list(connection.core, method, arguments));
    }
    return queryResult(finish(started));
  }

  private final class Completion implements Runnable {
    private final NativeStatement completed;

    Completion(NativeStatement completed) {
      this.completed = completed;
    }

    @Override
    public void run() {
      synchronized (lock) {
        // Another thread may have started the next execution meanwhile.
        if (closeOnCompletion && execution == completed) {
          dispose();
        }
      }
    }
  }
}
