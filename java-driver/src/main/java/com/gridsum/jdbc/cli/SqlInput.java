package com.gridsum.jdbc.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The bytes of SQL in a file or on standard input. */
final class SqlInput {
  private static final int TIMEOUT_SECONDS = 2;
  private static final int MAX_BYTES = 100 << 20;

  private SqlInput() {}

  /** Waits for the end of the input. */
  static byte[] read(InputStream in) throws IOException {
    return rest(in, new ByteArrayOutputStream());
  }

  /**
   * Null if nothing is piped. Programs that start this one often leave it a pipe that they never
   * write to or close, so the first byte is awaited only briefly.
   */
  static byte[] readIfPiped() throws IOException {
    FutureTask<Integer> first = new FutureTask<>(System.in::read);
    Thread reader = new Thread(first, "standard input");
    reader.setDaemon(true);
    reader.start();
    try {
      if (first.get(TIMEOUT_SECONDS, TimeUnit.SECONDS) < 0) {
        return null;
      }
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      all.write(first.get());
      return rest(System.in, all);
    } catch (TimeoutException e) {
      System.err.println(
          "No SQL came on standard input within "
              + TIMEOUT_SECONDS
              + " seconds, so it is not read; give - as the SQL to wait for it.");
      return null;
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException(e);
    }
  }

  private static byte[] rest(InputStream in, ByteArrayOutputStream all) throws IOException {
    byte[] buffer = new byte[8192];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      all.write(buffer, 0, count);
      if (all.size() > MAX_BYTES) {
        throw new IOException("the SQL is longer than the limit of 100 MiB");
      }
    }
    return all.toByteArray();
  }
}
