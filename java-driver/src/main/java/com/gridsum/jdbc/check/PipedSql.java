package com.gridsum.jdbc.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The SQL on standard input. */
final class PipedSql {
  private static final int PATIENCE_SECONDS = 2;

  private PipedSql() {}

  /** Waits for the end of the input. */
  static String read() throws IOException {
    return startingWith(System.in.read());
  }

  /**
   * Empty if nothing is piped. Programs that start this one often leave it a pipe that they never
   * write to or close, so the first byte is awaited only briefly.
   */
  static String readIfPiped() throws IOException {
    if (System.in.available() == 0 && isInteractive()) {
      return "";
    }
    FutureTask<Integer> first = new FutureTask<>(System.in::read);
    Thread reader = new Thread(first, "standard input");
    reader.setDaemon(true);
    reader.start();
    try {
      return startingWith(first.get(PATIENCE_SECONDS, TimeUnit.SECONDS));
    } catch (TimeoutException e) {
      System.err.println(
          "No SQL came on standard input within "
              + PATIENCE_SECONDS
              + " seconds, so it is not read; give - as the SQL to wait for it.");
      return "";
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException(e);
    }
  }

  private static String startingWith(int first) throws IOException {
    if (first < 0) {
      return "";
    }
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    all.write(first);
    byte[] buffer = new byte[8192];
    for (int count = System.in.read(buffer); count >= 0; count = System.in.read(buffer)) {
      all.write(buffer, 0, count);
    }
    // A decoder of its own refuses bad bytes, where a String would replace them.
    String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(all.toByteArray())).toString();
    return (text.startsWith("\ufeff") ? text.substring(1) : text).trim();
  }

  /** From Java 22 to 24 there is a console without a terminal, and a method that tells. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isInteractive() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }
}
