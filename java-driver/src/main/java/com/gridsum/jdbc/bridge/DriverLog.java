package com.gridsum.jdbc.bridge;

import java.util.logging.Level;
import java.util.logging.Logger;

/** Hands the core's log records to java.util.logging, on a thread that may block. */
public final class DriverLog {
  private static final String NAME = "com.gridsum.jdbc";

  private static volatile Logger logger;

  private DriverLog() {}

  public static Logger logger() {
    // No lock and no class initializer: the application's logging code may itself be connecting.
    Logger known = logger;
    if (known == null) {
      known = Logger.getLogger(NAME);
      logger = known;
    }
    return known;
  }

  /**
   * Starts java.util.logging on another thread. That takes about as long as unpacking the library,
   * and the first connection would wait for it to hand over its first record.
   */
  static void prepare() {
    for (String property : new String[] {"manager", "config.class", "config.file"}) {
      // These start the application's code, which may wait for a class that is connecting.
      if (System.getProperty("java.util.logging." + property) != null) {
        return;
      }
    }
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
    PacketReader packet = new PacketReader(records);
    for (int left = packet.readInt(); left > 0; left--) {
      Level level = packet.readFlag() ? Level.WARNING : Level.FINE;
      try {
        logger().logp(level, NAME, null, packet.readText());
      } catch (RuntimeException | LinkageError faultyHandler) {
        // It must fail neither a call that has succeeded nor the thread that reclaims handles.
      }
    }
  }
}
