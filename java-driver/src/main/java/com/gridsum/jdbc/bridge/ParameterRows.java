package com.gridsum.jdbc.bridge;

import java.util.ArrayList;
import java.util.List;

/** The rows of a prepared batch, packed as they are added, since objects take ten times as much. */
public final class ParameterRows {
  /** In pieces, nothing is copied to grow. */
  private static final int PACKET_UNITS = 1 << 16;

  private final List<char[]> full = new ArrayList<>();
  private PacketWriter last = new PacketWriter();

  public void add(Parameter[] values) {
    Parameter.writeAll(values, last);
    if (last.length() >= PACKET_UNITS) {
      full.add(last.packed());
      last = new PacketWriter();
    }
  }

  public void clear() {
    full.clear();
    last = new PacketWriter();
  }

  /** Each holds whole rows, and nothing after them. */
  char[][] packets() {
    char[][] all = full.toArray(new char[full.size() + 1][]);
    all[full.size()] = last.packed();
    return all;
  }
}
