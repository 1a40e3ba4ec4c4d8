package com.gridsum.jdbc.tests.stress;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** Stops a query from another thread, in a seeded way and at a seeded moment. */
public final class Races {
  public static final String QUERY = "select n";
  public static final int ROWS = 60;
  private static final String WHOLE = "whole";

  /** Cancelled, interrupted, closed, and the connection closed. */
  private static final Set<String> EXPECTED = Set.of("01000", "70100", "HY010", "08003");

  /** How many races a query wins is up to the machine, so some queries run without a rival. */
  private static final int UNDISTURBED_EVERY = 4;

  private Races() {}

  public static void main(String[] args) throws Exception {
    Random random = new Random(7);
    Map<String, Integer> outcomes = new TreeMap<>();
    ExecutorService reader = Executors.newSingleThreadExecutor();
    Thread readerThread = reader.submit(Thread::currentThread).get();
    Connection connection = DriverManager.getConnection(args[0]);
    try {
      for (int round = Integer.parseInt(args[1]); round > 0; round--) {
        Statement statement = connection.createStatement();
        AtomicReference<ResultSet> rows = new AtomicReference<>();
        Future<String> outcome = reader.submit(() -> read(statement, rows));
        LockSupport.parkNanos(random.nextInt(600_000));
        int way = random.nextInt(40);
        if (way == 0) {
          connection.abort(Runnable::run);
        } else if (way == 1) {
          connection.close();
        } else if (way < 12) {
          statement.cancel();
        } else if (way < 22) {
          readerThread.interrupt();
        } else if (way < 30 && rows.get() != null) {
          rows.get().close();
        } else {
          statement.close();
        }
        outcomes.merge(outcome.get(60, TimeUnit.SECONDS), 1, Integer::sum);
        statement.close();
        if (connection.isClosed()) {
          connection = DriverManager.getConnection(args[0]);
        }
        if (round % UNDISTURBED_EVERY == 0) {
          requireWhole(connection);
        }
      }
    } finally {
      reader.shutdownNow();
    }
    if (outcomes.keySet().stream().noneMatch(EXPECTED::contains)) {
      throw new AssertionError("No query was ever stopped: " + outcomes);
    }
    System.out.println("Races: " + outcomes);
  }

  /** What stopped one query must not reach the next. */
  private static void requireWhole(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      String outcome = read(statement, new AtomicReference<>());
      if (!outcome.equals(WHOLE)) {
        throw new AssertionError("A query that nobody stopped failed with " + outcome);
      }
    }
  }

  private static String read(Statement statement, AtomicReference<ResultSet> shared)
      throws SQLException {
    try {
      ResultSet rows = statement.executeQuery(QUERY);
      shared.set(rows);
      int count = 0;
      while (rows.next()) {
        if (rows.getInt(1) != ++count) {
          throw new AssertionError("Row " + count + " is wrong");
        }
      }
      if (count != ROWS) {
        throw new AssertionError("The result ended after " + count + " rows");
      }
      return WHOLE;
    } catch (SQLException e) {
      if (!EXPECTED.contains(e.getSQLState())) {
        throw e;
      }
      return e.getSQLState();
    }
  }
}
