package com.gridsum.jdbc.bridge;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.List;

/** The part of the boundary that serves {@code java -jar}. */
public final class NativeCommandLine {
  public final boolean inputIsTerminal;
  public final boolean errorIsTerminal;
  private final char[] format;
  private boolean hasExported;

  /** Refuses a format that the core does not have. */
  public NativeCommandLine(String format) throws SQLException {
    Library.load();
    this.format = format.toCharArray();
    Native.checkFormat(this.format);
    PacketReader terminals = new PacketReader(Native.terminals());
    inputIsTerminal = terminals.readFlag();
    errorIsTerminal = terminals.readFlag();
  }

  public List<String> split(NativeConnection connection, byte[] script) throws SQLException {
    return new PacketReader(Native.splitScript(connection.id(), script)).readTexts();
  }

  /** Writes all rows of a statement that has a result. */
  public void export(NativeStatement statement, OutputStream out) throws SQLException, IOException {
    long export = Native.startExport(statement.id(), format, !hasExported);
    hasExported = true;
    try {
      for (byte[] text = Native.nextExport(export);
          text != null;
          text = Native.nextExport(export)) {
        out.write(text);
      }
    } finally {
      Native.release(export);
    }
  }
}
