package com.gridsum.jdbc.bridge;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;

/** A bound value, packed for the core, which writes it as a literal. The tags are the library's. */
public final class Parameter {
  private static final int UNSET = 0;

  public static final Parameter NULL = new Parameter(tagged(1));

  private final char[] packed;

  private Parameter(PacketWriter packet) {
    packed = packet.packed();
  }

  private static PacketWriter tagged(int tag) {
    return new PacketWriter().writeInt(tag);
  }

  public static Parameter ofBoolean(boolean value) {
    return new Parameter(tagged(2).writeFlag(value));
  }

  public static Parameter ofInteger(int value) {
    return new Parameter(tagged(3).writeLong(value));
  }

  public static Parameter ofLong(long value) {
    return new Parameter(tagged(15).writeLong(value));
  }

  public static Parameter ofFloat(float value) {
    return new Parameter(tagged(4).writeInt(Float.floatToIntBits(value)));
  }

  public static Parameter ofDouble(double value) {
    return new Parameter(tagged(5).writeLong(Double.doubleToLongBits(value)));
  }

  public static Parameter ofDecimal(BigDecimal value) {
    return new Parameter(
        tagged(6).writeText(value.unscaledValue().toString()).writeInt(value.scale()));
  }

  public static Parameter ofText(String value) {
    return new Parameter(tagged(7).writeText(value));
  }

  public static Parameter ofBytes(byte[] value) {
    return new Parameter(tagged(8).writeBytes(value));
  }

  public static Parameter ofDate(LocalDate value) {
    return new Parameter(tagged(9).writeLong(value.toEpochDay()));
  }

  @SuppressWarnings("JavaLocalDateTimeGetNano") // The seconds go with it, counted from the epoch.
  public static Parameter ofTimestamp(LocalDateTime value) {
    return new Parameter(
        tagged(10).writeLong(value.toEpochSecond(ZoneOffset.UTC)).writeInt(value.getNano()));
  }

  public static Parameter ofMonths(long months) {
    return new Parameter(tagged(11).writeLong(months));
  }

  public static Parameter ofDuration(Duration value) {
    return new Parameter(tagged(12).writeLong(value.getSeconds()).writeInt(value.getNano()));
  }

  public static Parameter ofArray(List<Parameter> items) {
    return new Parameter(writeAll(items.toArray(new Parameter[0]), tagged(13)));
  }

  /** Keys and values by turns. */
  public static Parameter ofMap(List<Parameter> items) {
    return new Parameter(writeAll(items.toArray(new Parameter[0]), tagged(14)));
  }

  static PacketWriter writeAll(Parameter[] values, PacketWriter packet) {
    packet.writeInt(values.length);
    for (Parameter value : values) {
      if (value == null) {
        packet.writeInt(UNSET);
      } else {
        packet.writePacked(value.packed);
      }
    }
    return packet;
  }
}
