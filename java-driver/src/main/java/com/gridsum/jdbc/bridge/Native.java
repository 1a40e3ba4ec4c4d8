package com.gridsum.jdbc.bridge;

import java.sql.SQLException;

/**
 * The whole boundary. A {@code long} is a checked handle and a {@code char[]} is a packet. Only a
 * method with a {@code waitMillis} waits, for at most that many milliseconds; it gives null, or -1,
 * when the answer has not come. {@link Library#load} must have returned before any is called.
 */
final class Native {
  private Native() {}

  static native char[] version() throws SQLException;

  static native char[] propertyInfo(char[] request) throws SQLException;

  /** Frees any handle, closing what it stands for. A stale one is ignored. */
  static native void release(long handle);

  /** The log records since the last call, or null. */
  static native char[] takeRecords();

  static native char[] poll(long job, int waitMillis) throws SQLException;

  // One cell's text. Those for times give null for text of another form.

  static native byte[] parseComplex(boolean escapesQuotes, byte[] text, boolean isArray)
      throws SQLException;

  static native char[] parseDateTime(char[] text, boolean takesTimeAlone) throws SQLException;

  static native char[] parseYearMonth(char[] text) throws SQLException;

  static native char[] parseDayTime(char[] text) throws SQLException;

  // SQL that needs no connection.

  static native int maxStatementLength();

  static native char[] quoteLiteral(char[] text) throws SQLException;

  static native char[] quoteName(char[] name, boolean always) throws SQLException;

  static native long enquoteLiteral(long connection, char[] text) throws SQLException;

  static native char[] enquoteName(long connection, char[] name, boolean always)
      throws SQLException;

  // conf.properties.

  static native void loadConf(char[] nameAndBytes) throws SQLException;

  static native char[] confValue(char[] key) throws SQLException;

  static native char[] memoryTexts() throws SQLException;

  static native void addMemoryText(char[] text) throws SQLException;

  // A connection. Each long result but create's is a job.

  static native long create(char[] request, Object callbacks) throws SQLException;

  static native boolean wantsIdentity(long connection) throws SQLException;

  static native char[] report(long connection) throws SQLException;

  static native boolean isClosed(long connection);

  static native long delegationToken(long connection, char[] ownerAndRenewer) throws SQLException;

  static native long updateToken(long connection, char[] token, boolean renew) throws SQLException;

  static native long open(long connection, int loginSeconds) throws SQLException;

  static native char[] identity(long connection) throws SQLException;

  static native char[] connectionWarnings(long connection) throws SQLException;

  static native long isValid(long connection, int seconds) throws SQLException;

  static native int defaultFetchSize(long connection) throws SQLException;

  static native int networkTimeout(long connection) throws SQLException;

  static native void setNetworkTimeout(long connection, int millis) throws SQLException;

  static native boolean autoCommit(long connection) throws SQLException;

  static native void setAutoCommit(long connection, boolean on) throws SQLException;

  static native void commit(long connection) throws SQLException;

  static native void rollback(long connection) throws SQLException;

  static native long schema(long connection) throws SQLException;

  static native long setSchema(long connection, char[] name) throws SQLException;

  static native long catalog(long connection) throws SQLException;

  static native long setCatalog(long connection, char[] name) throws SQLException;

  static native char[] clientInfo(long connection) throws SQLException;

  static native long setClientInfo(long connection, char[] pairs) throws SQLException;

  static native long nativeSql(long connection, char[] sql) throws SQLException;

  static native int parameterCount(long connection, char[] sql) throws SQLException;

  static native long close(long connection) throws SQLException;

  static native void abort(long connection) throws SQLException;

  static native long askServerInfo(long connection, char[] request) throws SQLException;

  // An execution.

  static native long startListing(long connection, char[] request) throws SQLException;

  static native long execute(long connection, char[] request) throws SQLException;

  static native long describe(long connection, char[] request) throws SQLException;

  static native long executeBatch(long connection, char[] request) throws SQLException;

  static native long executePreparedBatch(long connection, char[] request, char[][] rows)
      throws SQLException;

  /** 1 if there will be rows, else 0. */
  static native long accepted(long execution, int waitMillis) throws SQLException;

  static native long[] counts(long execution) throws SQLException;

  static native long fetchLog(long execution, boolean fromStart, int lines) throws SQLException;

  static native char[] takeLog(long execution) throws SQLException;

  static native char[] operationId(long execution);

  static native long queryId(long execution) throws SQLException;

  static native char[] outcome(long execution, int waitMillis) throws SQLException;

  static native char[] executionWarnings(long execution) throws SQLException;

  /** 1 if there is another slice, with the lengths of its three arrays in {@code sizes}, else 0. */
  static native long nextSlice(long execution, int waitMillis, int[] sizes) throws SQLException;

  /** Writes an {@code ArrowArrayStream} at the address. It holds {@code owner} until released. */
  static native void exportArrow(long execution, Object owner, long address) throws SQLException;

  /** Copies that slice and gives its rows, or 0 if the execution was stopped meanwhile. */
  static native int takeSlice(long execution, long[] cells, byte[] bytes, char[] units)
      throws SQLException;

  static native void setFetchSize(long execution, int rows) throws SQLException;

  static native void rewind(long execution) throws SQLException;

  static native void cancel(long execution) throws SQLException;

  /** Closes the execution but keeps its handle, for a waiter to learn how it ended. */
  static native void halt(long execution);

  /** Drops the rows, and keeps the statement's id, log and later results. */
  static native void closeResult(long execution);

  static native void stillReading(long execution);

  /** The execution that holds the next statement's result, or -1. */
  static native long nextResult(long execution) throws SQLException;

  static native void interrupt(long execution) throws SQLException;

  static native long progress(long execution) throws SQLException;

  static native long statistics(long execution) throws SQLException;

  // The command line. Only these may wait without limit.

  static native char[] terminals() throws SQLException;

  static native void checkFormat(char[] format) throws SQLException;

  static native char[] splitScript(long connection, byte[] script) throws SQLException;

  static native long startExport(long execution, char[] format, boolean isFirst)
      throws SQLException;

  /** The text of the next rows, or null after the last. */
  static native byte[] nextExport(long export) throws SQLException;

  /** Called by the library, to make the exception that it throws. */
  static Throwable exception(char[] packet) {
    return SqlExceptions.read(new PacketReader(packet));
  }
}
