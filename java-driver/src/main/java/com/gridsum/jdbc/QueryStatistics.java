package com.gridsum.jdbc;

import java.time.Duration;
import java.util.List;

/** Where a statement's time went. Its text is one line of key=value, with no SQL and no secret. */
public interface QueryStatistics {
  /** The server's id, or null. */
  String getQueryId();

  /** The host and port of the last attempt; null until a server has accepted the statement. */
  String getServer();

  /** From sending the statement until the server had accepted it. */
  Duration getCompileTime();

  /** From then until it had ended or had rows. */
  Duration getRunTime();

  /** From the call until there were rows to read; null if there have been none. */
  Duration getTimeToFirstRow();

  /** How long the application was blocked in this statement and its result. */
  Duration getServerWaitTime();

  /** How long fetching stood still because the application had not read on. */
  Duration getApplicationWaitTime();

  /** Those that were fetched, or else changed. */
  long getRows();

  /** The size of the server's replies. */
  long getBytes();

  /** Calls that were under way together count as one. */
  long getRoundTrips();

  /** The attempts after the first, on another server or with more memory. */
  long getRetries();

  /** On Impala, the limit in bytes of each attempt that had one of its own. */
  List<Long> getMemoryLimits();
}
