package com.gridsum.jdbc.bridge;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;

/** Makes the exception that the core has chosen. */
final class SqlExceptions {
  private SqlExceptions() {}

  static SQLException read(PacketReader packet) {
    int kind = packet.readInt();
    String message = packet.readText();
    String state = packet.readText();
    int code = packet.readInt();
    Throwable cause = causes(packet, packet.readInt());
    switch (kind) {
      case 1:
        return new SQLSyntaxErrorException(message, state, code, cause);
      case 2:
        return new SQLDataException(message, state, code, cause);
      case 3:
        return new SQLIntegrityConstraintViolationException(message, state, code, cause);
      case 4:
        return new SQLInvalidAuthorizationSpecException(message, state, code, cause);
      case 5:
        return new SQLFeatureNotSupportedException(message, state, code, cause);
      case 6:
        return new SQLTimeoutException(message, state, code, cause);
      case 7:
        return new SQLTransientConnectionException(message, state, code, cause);
      case 8:
        return new SQLNonTransientConnectionException(message, state, code, cause);
      default:
        return new SQLException(message, state, code, cause);
    }
  }

  private static Throwable causes(PacketReader packet, int count) {
    if (count == 0) {
      return null;
    }
    String text = packet.readText();
    StackTraceElement[] frames = new StackTraceElement[packet.readInt()];
    for (int i = 0; i < frames.length; i++) {
      frames[i] =
          new StackTraceElement(
              packet.readText(), packet.readText(), packet.readText(), packet.readInt());
    }
    Throwable cause = new ServerException(text, causes(packet, count - 1));
    cause.setStackTrace(frames);
    return cause;
  }

  /** An exception on the server. Its class is only named, never loaded. */
  private static final class ServerException extends Exception {
    private static final long serialVersionUID = 1;

    ServerException(String text, Throwable cause) {
      super(text, cause);
    }
  }
}
