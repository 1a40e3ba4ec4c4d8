package com.gridsum.jdbc.bridge;

import java.util.logging.Level;
import java.util.logging.Logger;

/** Hands the core's log records to java.util.logging, on a thread that may block. */
public final class DriverLog {
  private static final String NAME = "com.gridsum.jdbc";

  private DriverLog() {}

  public static Logger logger() {
    return Logger.getLogger(NAME);
  }

  /**
   * Starts java.util.logging on another thread. That takes about as long as unpacking the library,
   * and the first connection would wait for it to hand over its first record.
   */
  static void prepare() {
    Thread starter =
        new Thread("gs-jdbc-log") {
          @Override
          public void run() {
            logger();
          }
        };
    starter.setDaemon(true);
    starter.start();
  }

  static void publish() {
    char[] records = Native.takeRecords();
    if (records == null) {
      return;
    }
    Logger logger = logger();
    PacketReader packet = new PacketReader(records);
    for (int left = packet.readInt(); left > 0; left--) {
      logger.logp(packet.readFlag() ? Level.WARNING : Level.FINE, NAME, null, packet.readText());
    }
  }
}
