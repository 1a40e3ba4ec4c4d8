package com.gridsum.jdbc.bridge;

import com.gridsum.jdbc.result.Column;
import com.gridsum.jdbc.result.Kind;

/** What an execution gave: a result's columns, or a count. */
public final class Outcome {
  /** Null when there is no result set. */
  public final Column[] columns;

  public final int rowWidth;

  /** -1 when there is a result set. */
  public final long count;

  final boolean escapesQuotes;

  Outcome(PacketReader packet) {
    boolean hasRows = packet.readFlag();
    count = hasRows ? -1 : packet.readLong();
    escapesQuotes = hasRows && packet.readFlag();
    rowWidth = hasRows ? packet.readInt() : 0;
    columns = hasRows ? columns(packet) : null;
  }

  private static Column[] columns(PacketReader packet) {
    Column[] columns = new Column[packet.readInt()];
    for (int i = 0; i < columns.length; i++) {
      String label = packet.readText();
      String name = packet.readText();
      String table = packet.readText();
      int kind = Kind.named(packet.readText());
      String typeName = packet.readText();
      int jdbcType = packet.readInt();
      int precision = packet.readInt();
      int scale = packet.readInt();
      int displaySize = packet.readInt();
      int extraAt = packet.readInt();
      columns[i] =
          new Column(
              label, name, table, kind, typeName, jdbcType, precision, scale, displaySize, extraAt);
    }
    return columns;
  }
}
