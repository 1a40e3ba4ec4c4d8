package com.gridsum.jdbc.bridge;

import java.sql.SQLException;

/** Literals and names for Hive, Spark and Impala, where there is no connection to ask. */
public final class NativeQuoting {
  private NativeQuoting() {}

  public static String literal(String text) throws SQLException {
    Library.load();
    return new PacketReader(Native.quoteLiteral(new PacketWriter().writeText(text).units()))
        .readText();
  }

  public static String name(String name, boolean always) throws SQLException {
    Library.load();
    return new PacketReader(Native.quoteName(new PacketWriter().writeText(name).units(), always))
        .readText();
  }
}
