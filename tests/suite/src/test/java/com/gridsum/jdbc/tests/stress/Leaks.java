package com.gridsum.jdbc.tests.stress;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Connections of ten queries each. A tenth of the connections are abandoned with all that they
 * hold.
 */
public final class Leaks {
  private static final long MAX_GROWTH_KB = 8 << 10;
  private static final int CONNECTIONS_PER_COLLECTION = 40;

  private Leaks() {}

  public static void main(String[] args) throws Exception {
    int connections = Integer.parseInt(args[1]);
    // Keeps the driver's threads alive, so that both measurements count them.
    try (Connection anchor = DriverManager.getConnection(args[0])) {
      work(args[0], connections / 5);
      Usage warm = settled();
      work(args[0], connections - connections / 5);
      Usage end = settled();
      if (end.residentKb() - warm.residentKb() > MAX_GROWTH_KB
          || end.threads() > warm.threads()
          || end.files() > warm.files()
          || !anchor.isValid(0)) {
        throw new AssertionError(warm + " became " + end);
      }
      System.out.println(
          "After "
              + connections / 5
              + " connections: "
              + warm
              + "; after "
              + connections
              + ": "
              + end);
    }
  }

  private static void work(String url, int connections) throws SQLException {
    for (int i = 0; i < connections; i++) {
      boolean abandons = i % 10 == 0;
      Connection connection = DriverManager.getConnection(url);
      for (int query = 0; query < 10; query++) {
        Statement statement = connection.createStatement();
        statement.executeQuery(Races.QUERY).next();
        if (!abandons) {
          statement.close();
        }
      }
      if (!abandons) {
        connection.close();
      }
      // The allocator keeps its peak, so both phases must let equally many abandoned ones pile up.
      if (i % CONNECTIONS_PER_COLLECTION == CONNECTIONS_PER_COLLECTION - 1) {
        System.gc();
      }
    }
  }

  /** Collects until two rounds in a row free no file. */
  private static Usage settled() throws Exception {
    Usage last = Usage.now();
    for (int quiet = 0; quiet < 2; ) {
      System.gc();
      Thread.sleep(500);
      Usage now = Usage.now();
      quiet = now.files() < last.files() ? 0 : quiet + 1;
      last = now;
    }
    return last;
  }
}
