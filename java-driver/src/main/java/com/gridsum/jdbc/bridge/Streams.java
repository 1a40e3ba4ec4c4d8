package com.gridsum.jdbc.bridge;

import com.gridsum.jdbc.Errors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.SQLDataException;
import java.sql.SQLException;

/** Reads a stream whole for the core, where a parameter becomes part of the statement's text. */
public final class Streams {
  public static final long TO_THE_END = Long.MAX_VALUE;

  private static final int CHUNK = 8192;

  private Streams() {}

  public static byte[] bytes(InputStream stream, long length) throws SQLException {
    if (stream == null) {
      return null;
    }
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] chunk = new byte[CHUNK];
    drain(
        most -> {
          int read = stream.read(chunk, 0, most);
          all.write(chunk, 0, Math.max(read, 0));
          return read;
        },
        length);
    return all.toByteArray();
  }

  public static String text(Reader reader, long length) throws SQLException {
    if (reader == null) {
      return null;
    }
    StringBuilder all = new StringBuilder();
    char[] chunk = new char[CHUNK];
    drain(
        most -> {
          int read = reader.read(chunk, 0, most);
          all.append(chunk, 0, Math.max(read, 0));
          return read;
        },
        length);
    return all.toString();
  }

  /** Reads that much of a stream or reader; any other value stays as it is. */
  public static Object limited(Object value, int length) throws SQLException {
    if (value instanceof InputStream) {
      return bytes((InputStream) value, length);
    }
    return value instanceof Reader ? text((Reader) value, length) : value;
  }

  private interface Source {
    /** Keeps up to that many items, and gives their number, or -1 at the end. */
    int keep(int most) throws IOException;
  }

  private static void drain(Source source, long length) throws SQLException {
    if (length < 0) {
      throw Errors.badArgument("A stream's length must not be negative, but is " + length);
    }
    Library.load();
    // No statement may be longer, so an endless stream is refused here.
    int longest = Native.maxStatementLength();
    try {
      for (long total = 0; total < length; ) {
        int read = source.keep((int) Math.min(CHUNK, length - total));
        if (read < 0 && length == TO_THE_END) {
          return;
        } else if (read < 0) {
          throw new SQLDataException("The stream ended after " + total + " of " + length, "22026");
        }
        total += read;
        if (total > longest) {
          throw new SQLException(
              "The stream is longer than a statement's limit of " + (longest >> 20) + " MiB",
              "54000");
        }
      }
    } catch (IOException e) {
      throw new SQLException("The parameter's stream could not be read: " + e, "58030", e);
    }
  }
}
