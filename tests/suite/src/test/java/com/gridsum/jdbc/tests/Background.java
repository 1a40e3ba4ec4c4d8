package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** A call on a thread of its own. Every wait has a deadline that only a hang can pass. */
public final class Background<T> {
  private static final Duration DEADLINE = Duration.ofSeconds(40);

  private final FutureTask<T> task;
  private final Thread thread;

  private Background(Callable<T> call) {
    task = new FutureTask<>(call);
    thread = new Thread(task, "background");
    thread.setDaemon(true);
  }

  public static <T> Background<T> start(Callable<T> call) {
    Background<T> background = new Background<>(call);
    background.thread.start();
    return background;
  }

  public static void eventually(String what, Callable<Boolean> isTrue) throws Exception {
    long start = System.nanoTime();
    while (!isTrue.call()) {
      assertTrue(System.nanoTime() - start < DEADLINE.toNanos(), "Never happened: " + what);
      Thread.sleep(5);
    }
  }

  /** Whether the thread is waiting in the driver's library. */
  public boolean isInDriver() {
    StackTraceElement[] stack = thread.getStackTrace();
    return stack.length > 0 && stack[0].getClassName().endsWith("bridge.Native");
  }

  public void interrupt() {
    thread.interrupt();
  }

  public T result() throws Exception {
    return task.get(DEADLINE.toSeconds(), TimeUnit.SECONDS);
  }

  public SQLException failure() {
    return assertInstanceOf(
        SQLException.class, assertThrows(ExecutionException.class, this::result).getCause());
  }

  public SQLException failure(String state) {
    SQLException failure = failure();
    assertEquals(state, failure.getSQLState(), failure.getMessage());
    return failure;
  }
}
