package com.gridsum.jdbc.bridge;

import java.sql.SQLException;
import java.util.logging.Level;

/** What a statement's setters ask of its executions. As in JDBC, 0 stands for no limit. */
public final class ExecutionOptions {
  public int timeoutSeconds;
  public long maxRows;
  public int fetchSize;
  public boolean scrollable;
  public boolean escapes = true;

  /** Set for the length of an executeQuery. */
  public boolean wantsRows;

  /** Starts a request, which an interrupted thread may not make. */
  PacketWriter packet() throws SQLException {
    if (Wait.interrupted()) {
      throw Wait.interruption();
    }
    PacketWriter packet = new PacketWriter().writeInt(timeoutSeconds).writeLong(maxRows);
    return packet
        .writeInt(fetchSize)
        .writeFlag(scrollable)
        .writeFlag(escapes)
        .writeFlag(wantsRows)
        .writeFlag(DriverLog.logger().isLoggable(Level.FINE));
  }
}
