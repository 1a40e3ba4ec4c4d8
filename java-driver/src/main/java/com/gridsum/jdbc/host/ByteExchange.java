package com.gridsum.jdbc.host;

import java.util.concurrent.Callable;

/** Something in the JVM that the library exchanges bytes with. */
public abstract class ByteExchange {
  private static final int DEEPEST_CAUSE = 16;

  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();

  /** Called by the library. */
  public final byte[] exchange(int operation, byte[] bytes) {
    byte[] answer = asApplication(loader, () -> answer(operation, bytes));
    return answer == null ? new byte[0] : answer;
  }

  abstract byte[] answer(int operation, byte[] bytes) throws Exception;

  /**
   * Runs on one of the library's threads as if on the application's. The library reads only a
   * failure's message, so that tells all of its causes.
   */
  public static <T> T asApplication(ClassLoader loader, Callable<T> work) {
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return work.call();
    } catch (Exception | LinkageError failure) {
      throw new IllegalStateException(describe(failure), failure);
    }
  }

  private static String describe(Throwable failure) {
    StringBuilder text = new StringBuilder();
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++, cause = cause.getCause()) {
      String message = cause.getMessage();
      if (message != null && text.indexOf(message) < 0) {
        text.append(text.length() == 0 ? "" : ": ").append(message.trim());
      }
    }
    return text.length() == 0 ? failure.toString() : text.toString();
  }
}
