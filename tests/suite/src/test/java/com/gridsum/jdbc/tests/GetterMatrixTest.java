package com.gridsum.jdbc.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type through every getter, by number and by label: each gives a value or is refused. */
class GetterMatrixTest extends ResultTestBase {
  private static final List<String> TEXT_GETTERS =
      List.of(
          "String",
          "NString",
          "CharacterStream",
          "NCharacterStream",
          "AsciiStream",
          "Clob",
          "NClob");
  private static final List<String> OTHER_GETTERS =
      List.of(
          "Boolean",
          "Byte",
          "Short",
          "Int",
          "Long",
          "Float",
          "Double",
          "BigDecimal",
          "Bytes",
          "BinaryStream",
          "Blob",
          "Date",
          "Time",
          "Timestamp",
          "Array",
          "URL");
  private static final List<String> GETTERS =
      Stream.of(TEXT_GETTERS, OTHER_GETTERS, List.of("Object")).flatMap(List::stream).toList();

  /** The getters that are not named in {@code others}, and do not give text, must refuse. */
  record Sample(String sql, Object object, String text, Map<String, Object> others) {
    @Override
    public String toString() {
      return sql;
    }
  }

  private static Map<String, Object> number(int value, String decimal) {
    return new HashMap<>(
        Map.of(
            "Boolean",
            value != 0,
            "Byte",
            (byte) value,
            "Short",
            (short) value,
            "Int",
            value,
            "Long",
            (long) value,
            "Float",
            (float) value,
            "Double",
            (double) value,
            "BigDecimal",
            new BigDecimal(decimal)));
  }

  private static Map<String, Object> andBytes(Map<String, Object> others, String text) {
    Map<String, Object> all = new HashMap<>(others);
    all.putAll(Map.of("Bytes", text, "BinaryStream", text, "Blob", text));
    return all;
  }

  private static Sample textOnly(String sql, String text) {
    return new Sample(sql, text, text, Map.of());
  }

  private static Sample complex(String sql, String text) {
    return new Sample(sql, text, text, andBytes(Map.of(), text));
  }

  static Stream<Sample> samples() {
    Date day = Date.valueOf("2020-01-02");
    Timestamp moment = Timestamp.valueOf("2020-01-02 03:04:05");
    Map<String, Object> times =
        Map.of("Date", day, "Time", Time.valueOf("03:04:05"), "Timestamp", moment);
    return Stream.of(
        new Sample("true", true, "true", number(1, "1")),
        new Sample("false", false, "false", number(0, "0")),
        new Sample("-7Y", (byte) -7, "-7", number(-7, "-7")),
        new Sample("7S", (short) 7, "7", number(7, "7")),
        new Sample("7", 7, "7", number(7, "7")),
        new Sample("7L", 7L, "7", number(7, "7")),
        new Sample("CAST(7 AS FLOAT)", 7.0, "7.0", number(7, "7.0")),
        new Sample("7D", 7.0, "7.0", number(7, "7.0")),
        new Sample("CAST(7 AS DECIMAL(5,2))", new BigDecimal("7.00"), "7.00", number(7, "7.00")),
        new Sample("'7'", "7", "7", andBytes(number(7, "7"), "7")),
        new Sample("CAST('7' AS VARCHAR(3))", "7", "7", andBytes(number(7, "7"), "7")),
        new Sample("CAST('7' AS CHAR(3))", "7  ", "7  ", andBytes(number(7, "7"), "7  ")),
        new Sample("''", "", "", andBytes(Map.of(), "")),
        new Sample(
            "'2020-01-02 03:04:05'",
            "2020-01-02 03:04:05",
            "2020-01-02 03:04:05",
            andBytes(times, "2020-01-02 03:04:05")),
        new Sample("CAST('7' AS BINARY)", "7", "7", andBytes(Map.of(), "7")),
        new Sample(
            "DATE '2020-01-02'",
            day,
            "2020-01-02",
            Map.of("Date", day, "Timestamp", Timestamp.valueOf("2020-01-02 00:00:00"))),
        new Sample("TIMESTAMP '2020-01-02 03:04:05'", moment, "2020-01-02 03:04:05.0", times),
        textOnly("INTERVAL '1-2' YEAR TO MONTH", "1-2"),
        textOnly("INTERVAL '1 2:3:4.5' DAY TO SECOND", "1 02:03:04.500000000"),
        new Sample("array(7)", "[7]", "[7]", andBytes(Map.of("Array", List.of(7L)), "[7]")),
        complex("map(1, 'x')", "{1:\"x\"}"),
        complex("named_struct('a', 1)", "{\"a\":1}"),
        complex("create_union(0, 1, 'x')", "{0:1}"));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aValueConvertsOrIsRefused(Sample sample) throws Exception {
    Map<String, Object> expected = new HashMap<>(sample.others());
    TEXT_GETTERS.forEach(getter -> expected.put(getter, sample.text()));
    expected.put("Object", sample.object());
    try (ResultSet row = select(sample.sql() + " AS v")) {
      for (String getter : GETTERS) {
        for (Object column : List.of(1, "V")) {
          if (expected.containsKey(getter)) {
            assertEquals(expected.get(getter), comparable(get(row, getter, column)), getter);
            assertFalse(row.wasNull());
          } else {
            SQLException refusal =
                assertThrows(SQLDataException.class, () -> get(row, getter, column), getter);
            assertTrue(refusal.getMessage().contains("'v'"), refusal.getMessage());
          }
        }
      }
      Class<?> declared = Class.forName(row.getMetaData().getColumnClassName(1));
      assertEquals(declared, row.getObject(1).getClass());
      assertEquals(sample.object(), comparable(row.getObject("v", declared)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NULL",
        "CAST(NULL AS BOOLEAN)",
        "CAST(NULL AS TINYINT)",
        "CAST(NULL AS SMALLINT)",
        "CAST(NULL AS INT)",
        "CAST(NULL AS BIGINT)",
        "CAST(NULL AS FLOAT)",
        "CAST(NULL AS DOUBLE)",
        "CAST(NULL AS DECIMAL(5,2))",
        "CAST(NULL AS STRING)",
        "CAST(NULL AS BINARY)",
        "CAST(NULL AS DATE)",
        "CAST(NULL AS TIMESTAMP)",
        "IF(false, array(1), NULL)"
      })
  void nullIsNullOrZeroThroughEveryGetter(String sql) throws Exception {
    Map<String, Object> primitives = number(0, "0");
    primitives.remove("BigDecimal");
    try (ResultSet row = select(sql + " AS v, 1")) {
      for (String getter : GETTERS) {
        for (Object column : List.of(1, "v")) {
          assertEquals(1, row.getInt(2));
          assertFalse(row.wasNull());
          assertEquals(primitives.get(getter), get(row, getter, column), getter);
          assertTrue(row.wasNull());
        }
      }
      assertNull(row.getObject(1, Integer.class));
    }
  }

  @Test
  void nullsAreFoundBeyondTheSixtyFourthColumn() throws SQLException {
    String columns =
        IntStream.rangeClosed(1, 140)
            .mapToObj(i -> (i % 3 == 0 ? "CAST(NULL AS INT)" : i) + " AS c" + i)
            .collect(Collectors.joining(", "));
    try (ResultSet row = select(columns)) {
      for (int i = 1; i <= 140; i++) {
        assertEquals(i % 3 == 0 ? null : i, row.getObject("C" + i));
      }
    }
  }

  private static Object get(ResultSet row, String getter, Object column) throws Exception {
    Method method =
        ResultSet.class.getMethod(
            "get" + getter, column instanceof String ? String.class : int.class);
    try {
      return method.invoke(row, column);
    } catch (InvocationTargetException e) {
      throw (Exception) e.getCause();
    }
  }

  private static Object comparable(Object value) throws SQLException, IOException {
    if (value instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    } else if (value instanceof InputStream stream) {
      return comparable(stream.readAllBytes());
    } else if (value instanceof Reader reader) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.toString();
    } else if (value instanceof Blob blob) {
      return comparable(blob.getBytes(1, (int) blob.length()));
    } else if (value instanceof Clob clob) {
      return clob.getSubString(1, (int) clob.length());
    } else if (value instanceof Array array) {
      return Arrays.asList((Object[]) array.getArray());
    }
    return value;
  }
}
