package com.gridsum.jdbc.bridge;

/** The rows of a prepared batch, packed as they are added, since objects take ten times as much. */
public final class ParameterRows {
  private PacketWriter packet = new PacketWriter();
  private int count;

  public void add(Parameter[] values) {
    Parameter.writeAll(values, packet);
    count++;
  }

  public void clear() {
    packet = new PacketWriter();
    count = 0;
  }

  int count() {
    return count;
  }

  char[] units() {
    return packet.units();
  }
}
