package com.gridsum.jdbc.bridge;

import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.result.CellParser;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;

/** The core's parsers, by how a server writes the quotes inside a complex value. */
public enum NativeParser implements CellParser {
  ESCAPED_QUOTES,
  BARE_QUOTES,
  /** For the application's own arrays, whose elements are not in a server's text. */
  APPLICATION;

  @Override
  public byte[] complex(byte[] utf8, boolean isArray) throws SQLException {
    if (this == APPLICATION) {
      throw Errors.noConversion("the element did not come from a server");
    }
    return Native.parseComplex(this == ESCAPED_QUOTES, utf8, isArray);
  }

  @Override
  public Temporal dateTime(String text, boolean takesTimeAlone) throws SQLException {
    PacketReader parts = parts(Native.parseDateTime(text.toCharArray(), takesTimeAlone));
    LocalDateTime wall =
        LocalDateTime.ofEpochSecond(parts.readLong(), parts.readInt(), ZoneOffset.UTC);
    String zone = parts.readText();
    return zone == null ? wall : wall.atZone(ZoneId.of(zone));
  }

  @Override
  public Period period(String text) throws SQLException {
    PacketReader parts = parts(Native.parseYearMonth(text.toCharArray()));
    return Period.of(parts.readInt(), parts.readInt(), 0);
  }

  @Override
  public Duration duration(String text) throws SQLException {
    PacketReader parts = parts(Native.parseDayTime(text.toCharArray()));
    return Duration.ofSeconds(parts.readLong(), parts.readInt());
  }

  private static PacketReader parts(char[] packet) {
    if (packet == null) {
      throw new DateTimeException("The text has another form");
    }
    return new PacketReader(packet);
  }
}
