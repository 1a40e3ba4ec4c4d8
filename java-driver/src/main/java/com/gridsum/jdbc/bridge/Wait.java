package com.gridsum.jdbc.bridge;

import java.sql.SQLException;
import java.util.concurrent.locks.LockSupport;

/**
 * Waiting for the library in slices, between which an interrupt is noticed. A virtual thread waits
 * in Java, since a native call would hold its carrier.
 */
final class Wait {
  private static final int SLICE_MILLIS = 50;
  private static final long MIN_PARK_NANOS = 20_000;
  private static final long MAX_PARK_NANOS = 20_000_000;

  private final boolean virtual =
      Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
  private long parked;

  /** How long the next native call may wait. */
  int waitMillis() {
    return virtual ? 0 : SLICE_MILLIS;
  }

  /** Follows a native call that found nothing. */
  void pause() {
    if (virtual) {
      long nanos = Math.min(MIN_PARK_NANOS + parked / 8, MAX_PARK_NANOS);
      LockSupport.parkNanos(nanos);
      parked += nanos;
    }
  }

  static boolean interrupted() {
    return Thread.currentThread().isInterrupted();
  }

  static SQLException interruption() {
    return new SQLException("The thread was interrupted", "70100");
  }

  /** Waits for a job and frees it. An interrupt gives it up, and stays set. */
  static PacketReader forJob(long job) throws SQLException {
    try {
      for (Wait wait = new Wait(); ; wait.pause()) {
        char[] result = Native.poll(job, wait.waitMillis());
        if (result != null) {
          return new PacketReader(result);
        }
        if (interrupted()) {
          throw interruption();
        }
      }
    } finally {
      Native.release(job);
      DriverLog.publish();
    }
  }
}
