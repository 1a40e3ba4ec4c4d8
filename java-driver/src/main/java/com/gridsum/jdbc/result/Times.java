package com.gridsum.jdbc.result;

import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoField.MILLI_OF_SECOND;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Converts cells to dates, times and intervals. */
final class Times {
  private Times() {}

  static Date toDate(Row row, int column, WallClock clock) throws SQLException {
    long day =
        row.isGuessedTime(column)
            ? Math.floorDiv(row.guessedValue(column), (long) Row.SECONDS_PER_DAY)
            : seenOn(clock, dateTime(row, column)).toLocalDate().toEpochDay();
    return clock.date(day * Row.SECONDS_PER_DAY);
  }

  static Time toTime(Row row, int column, WallClock clock) throws SQLException {
    LocalTime time = seenOn(clock, withTimeOfDay(row, column)).toLocalTime();
    return new Time(clock.epochMillis(time.toSecondOfDay()) + time.get(MILLI_OF_SECOND));
  }

  static Timestamp toTimestamp(Row row, int column, WallClock clock) throws SQLException {
    if (row.isGuessedTime(column)) {
      return clock.timestamp(row.guessedValue(column), ~row.guessedDetail(column));
    }
    Temporal value = dateTime(row, column);
    if (value instanceof ZonedDateTime) {
      return Timestamp.from(Instant.from(value));
    }
    LocalDateTime wall = LocalDateTime.from(value);
    return clock.timestamp(wall.toEpochSecond(UTC), wall.get(NANO_OF_SECOND));
  }

  static LocalDateTime toLocalDateTime(Row row, int column) throws SQLException {
    return LocalDateTime.from(dateTime(row, column));
  }

  static LocalTime toLocalTime(Row row, int column) throws SQLException {
    return LocalTime.from(withTimeOfDay(row, column));
  }

  static ZonedDateTime toZonedDateTime(Row row, int column) throws SQLException {
    Temporal value = dateTime(row, column);
    return value instanceof ZonedDateTime
        ? (ZonedDateTime) value
        : inDefaultZone(value).atZoneSameInstant(ZoneId.systemDefault());
  }

  static OffsetDateTime toOffsetDateTime(Row row, int column) throws SQLException {
    Temporal value = dateTime(row, column);
    return value instanceof ZonedDateTime ? OffsetDateTime.from(value) : inDefaultZone(value);
  }

  /** Keeps the wall clock, and around a change of offset picks the one that Timestamp does. */
  private static OffsetDateTime inDefaultZone(Temporal value) {
    LocalDateTime wall = LocalDateTime.from(value);
    ZoneRules rules = ZoneId.systemDefault().getRules();
    ZoneOffsetTransition change = rules.getTransition(wall);
    return wall.atOffset(
        change != null && change.isOverlap() ? change.getOffsetAfter() : rules.getOffset(wall));
  }

  static Period toPeriod(Row row, int column) throws SQLException {
    return parse(
        row, column, Kind.INTERVAL_YEAR_MONTH, "a year-month interval", CellParser::period);
  }

  static Duration toDuration(Row row, int column) throws SQLException {
    return parse(row, column, Kind.INTERVAL_DAY_TIME, "a day-time interval", CellParser::duration);
  }

  /** What the clock shows at a zoned value's instant; a value without a zone shows as itself. */
  private static LocalDateTime seenOn(WallClock clock, Temporal value) {
    if (value instanceof ZonedDateTime) {
      Instant instant = Instant.from(value);
      return LocalDateTime.ofInstant(
          instant.plusMillis(clock.zone.getOffset(instant.toEpochMilli())), UTC);
    }
    return LocalDateTime.from(value);
  }

  /** A ZonedDateTime if the cell names a zone, and otherwise a LocalDateTime. */
  private static Temporal dateTime(Row row, int column) throws SQLException {
    if (row.kind(column) == Kind.DATE || row.kind(column) == Kind.TIMESTAMP) {
      return LocalDateTime.ofEpochSecond(row.wallSeconds(column), row.nanos(column), UTC);
    } else if (row.isGuessedTime(column)) {
      return LocalDateTime.ofEpochSecond(row.guessedValue(column), ~row.guessedDetail(column), UTC);
    }
    return parse(
        row,
        column,
        Kind.ZONED_TIMESTAMP,
        "a date or a timestamp",
        (parser, text) -> parser.dateTime(text, false));
  }

  /** As {@link #dateTime}, but refuses a date, and takes text that is only a time. */
  private static Temporal withTimeOfDay(Row row, int column) throws SQLException {
    return row.kind(column) == Kind.TIMESTAMP
        ? dateTime(row, column)
        : parse(
            row,
            column,
            Kind.ZONED_TIMESTAMP,
            "a time of day",
            (parser, text) -> parser.dateTime(text, true));
  }

  private interface Parsing<T> {
    T apply(CellParser parser, String text) throws SQLException;
  }

  private static <T> T parse(Row row, int column, int ownKind, String target, Parsing<T> parsing)
      throws SQLException {
    if (row.kind(column) != ownKind && row.kind(column) != Kind.STRING) {
      throw row.noConversion(column, target);
    }
    try {
      return parsing.apply(row.parser(), row.trimmedText(column));
    } catch (DateTimeException e) {
      throw row.badDateTime(column, target);
    }
  }
}
