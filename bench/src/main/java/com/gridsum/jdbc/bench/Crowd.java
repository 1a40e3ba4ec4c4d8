package com.gridsum.jdbc.bench;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Shares a task's size among many connections, each with a thread of its own. */
final class Crowd implements Workload.Task {
  private final int members;
  private final Workload.Task task;
  private final List<Connection> connections = new ArrayList<>();

  Crowd(int members, Workload.Task task) {
    this.members = members;
    this.task = task;
  }

  @Override
  public void before(Connection first) throws SQLException {
    while (connections.size() < members) {
      connections.add(Worker.connectAgain());
    }
  }

  @Override
  public void run(Connection first, int size, Sink sink) {
    List<Callable<Long>> shares = new ArrayList<>();
    for (Connection connection : connections) {
      shares.add(
          () -> {
            Sink own = sink.fresh();
            task.run(connection, Math.max(1, size / members), own);
            return own.digest();
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(members);
    try {
      for (Future<Long> digest : threads.invokeAll(shares)) {
        sink.putLong(digest.get());
      }
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    } finally {
      threads.shutdown();
    }
  }

  @Override
  public void after(Connection first, int size, Sink sink) throws SQLException {
    for (Connection connection : connections) {
      connection.close();
    }
    connections.clear();
  }
}
