package com.gridsum.jdbc.bridge;

import java.sql.SQLException;

/**
 * The part of the boundary that serves {@code DatabaseMetaData}, by the rules of {@link Native}.
 */
public final class NativeCatalog {
  private NativeCatalog() {}

  public static String fact(NativeConnection connection, ServerInfo fact) throws SQLException {
    char[] request = new PacketWriter().writeText(fact.name()).units();
    return Wait.forJob(Native.askServerInfo(connection.id(), request)).readText();
  }

  public static NativeStatement list(NativeConnection connection, String method, String[] arguments)
      throws SQLException {
    PacketWriter request = new PacketWriter().writeText(method).writeInt(arguments.length);
    for (String argument : arguments) {
      request.writeText(argument);
    }
    return new NativeStatement(connection, Native.startListing(connection.id(), request.units()));
  }
}
