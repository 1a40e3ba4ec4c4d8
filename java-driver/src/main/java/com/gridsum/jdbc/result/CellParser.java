package com.gridsum.jdbc.result;

import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.Temporal;

/** The core's parsers, for the cells whose text is not read ahead. */
public interface CellParser {
  /** The tokens that ComplexValue decodes, of an array or else of a map, struct or union. */
  byte[] complex(byte[] utf8, boolean isArray) throws SQLException;

  /**
   * A ZonedDateTime if the text names a zone, and otherwise a LocalDateTime. With {@code
   * takesTimeAlone}, a time without a date lies on JDBC's day for times.
   *
   * @throws DateTimeException if the text is none, as do the two below
   */
  Temporal dateTime(String text, boolean takesTimeAlone) throws SQLException;

  Period period(String text) throws SQLException;

  Duration duration(String text) throws SQLException;
}
