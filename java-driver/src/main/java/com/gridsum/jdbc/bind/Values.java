package com.gridsum.jdbc.bind;

import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.bridge.Parameter;
import com.gridsum.jdbc.bridge.Streams;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Takes a Java object as the kind of value that it is. */
public final class Values {
  private static final int DEEPEST = 32;

  private Values() {}

  public static Parameter of(Object value) throws SQLException {
    return of(value, 0);
  }

  /** Reduces the many classes that mean the same to one for each kind of value. */
  static Object plain(Object value) throws SQLException {
    if (value instanceof Clob) {
      return Streams.text(((Clob) value).getCharacterStream(), Streams.TO_THE_END);
    } else if (value instanceof Reader) {
      return Streams.text((Reader) value, Streams.TO_THE_END);
    } else if (value instanceof Blob) {
      return Streams.bytes(((Blob) value).getBinaryStream(), Streams.TO_THE_END);
    } else if (value instanceof InputStream) {
      return Streams.bytes((InputStream) value, Streams.TO_THE_END);
    } else if (value instanceof java.sql.Array) {
      return ((java.sql.Array) value).getArray();
    } else if (value instanceof BigInteger) {
      return new BigDecimal((BigInteger) value);
    } else if (value instanceof Enum) {
      return ((Enum<?>) value).name();
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID
        || value instanceof URL) {
      return value.toString();
    }
    return WallClocks.local(value, null);
  }

  @SuppressWarnings("JavaPeriodGetDays") // Only the days part is meant: no interval has both.
  private static Parameter of(Object given, int depth) throws SQLException {
    Object value = plain(given);
    if (value == null) {
      return Parameter.NULL;
    } else if (value instanceof String) {
      return Parameter.ofText((String) value);
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return Parameter.ofInteger(((Number) value).intValue());
    } else if (value instanceof Long) {
      return Parameter.ofLong((Long) value);
    } else if (value instanceof Double) {
      return Parameter.ofDouble((Double) value);
    } else if (value instanceof Float) {
      return Parameter.ofFloat((Float) value);
    } else if (value instanceof BigDecimal) {
      return Parameter.ofDecimal((BigDecimal) value);
    } else if (value instanceof Boolean) {
      return Parameter.ofBoolean((Boolean) value);
    } else if (value instanceof byte[]) {
      return Parameter.ofBytes((byte[]) value);
    } else if (value instanceof LocalDate) {
      return Parameter.ofDate((LocalDate) value);
    } else if (value instanceof LocalDateTime) {
      return Parameter.ofTimestamp((LocalDateTime) value);
    } else if (value instanceof LocalTime) {
      // The servers have no type for a time of day.
      return Parameter.ofText(DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value));
    } else if (value instanceof Duration) {
      return Parameter.ofDuration((Duration) value);
    } else if (value instanceof Period && ((Period) value).getDays() == 0) {
      return Parameter.ofMonths(((Period) value).toTotalMonths());
    }
    return nested(value, depth + 1);
  }

  private static Parameter nested(Object value, int depth) throws SQLException {
    if (depth > DEEPEST) {
      throw Errors.badArgument("A parameter nests more than " + DEEPEST + " deep");
    }
    List<Parameter> items = new ArrayList<>();
    if (value instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        items.add(of(entry.getKey(), depth));
        items.add(of(entry.getValue(), depth));
      }
      return Parameter.ofMap(items);
    }
    Object array = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
    if (!array.getClass().isArray()) {
      throw Errors.noConversion("No SQL type holds this " + value.getClass().getName());
    }
    for (int i = 0; i < Array.getLength(array); i++) {
      items.add(of(Array.get(array, i), depth));
    }
    return Parameter.ofArray(items);
  }
}
