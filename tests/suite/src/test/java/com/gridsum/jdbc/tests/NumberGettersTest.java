package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberGettersTest extends ResultTestBase {
  @Test
  void eachIntegerGetterTakesItsWholeRangeAndNoMore() throws SQLException {
    try (ResultSet row =
        select(
            "-128, 128, -32768, 32768, -2147483648L, 2147483648L AS big, -9223372036854775807L - 1, 9223372036854775808BD")) {
      assertEquals(Byte.MIN_VALUE, row.getByte(1));
      assertFails(OUT_OF_RANGE, () -> row.getByte(2));
      assertEquals(Short.MIN_VALUE, row.getShort(3));
      assertFails(OUT_OF_RANGE, () -> row.getShort(4));
      assertEquals(Integer.MIN_VALUE, row.getInt(5));
      assertTrue(assertFails(OUT_OF_RANGE, () -> row.getInt(6)).getMessage().contains("'big'"));
      assertEquals(Long.MIN_VALUE, row.getLong(7));
      assertFails(OUT_OF_RANGE, () -> row.getLong(8));
      assertEquals(BigInteger.ONE.shiftLeft(63), row.getObject(8, BigInteger.class));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "9223372036854775808.5BD",
        "CAST('NaN' AS DOUBLE)",
        "CAST('Infinity' AS DOUBLE)",
        "'NaN'",
        "pow(2, 63)"
      })
  void aValueThatALongCannotHoldIsRefused(String sql) throws SQLException {
    try (ResultSet row = select(sql)) {
      assertFails(OUT_OF_RANGE, () -> row.getLong(1));
      assertFails(OUT_OF_RANGE, () -> row.getObject(1, Integer.class));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "avg(x) FROM (SELECT explode(array(3, 4)) x) t | 3",
        "-3.9D | -3",
        "CAST(0.9 AS FLOAT) | 0",
        "127.99BD | 127",
        "-128.5BD | -128",
        "'-1.5' | -1",
        "'1e-30' | 0"
      })
  void integerGettersCutAFractionTowardZero(String sql, byte whole) throws SQLException {
    try (ResultSet row = select(sql)) {
      assertEquals(whole, row.getByte(1));
      assertEquals(whole, row.getShort(1));
      assertEquals(whole, row.getInt(1));
      assertEquals(whole, row.getLong(1));
      assertEquals(whole, row.getObject(1, Integer.class));
      assertEquals(BigInteger.valueOf(whole), row.getObject(1, BigInteger.class));
    }
  }

  @Test
  void aLargeDoubleGivesItsExactValueAsALong() throws SQLException {
    try (ResultSet row = select("pow(2, 62)")) {
      assertEquals(1L << 62, row.getLong(1));
    }
  }

  @Test
  void floatingGettersRoundButNeverOverflow() throws SQLException {
    try (ResultSet row =
        select(
            "CAST(0.1 AS FLOAT), 1E300D, 1E-300D, '1e400', '1e-400', 16777217, CAST('NaN' AS DOUBLE), '-Infinity', 0.1BD, '-0.0'")) {
      assertEquals(0.1f, row.getFloat(1));
      assertEquals(0.1, row.getObject(1));
      assertFails(OUT_OF_RANGE, () -> row.getFloat(2));
      assertEquals(0f, row.getFloat(3));
      assertFails(OUT_OF_RANGE, () -> row.getDouble(4));
      assertEquals(0.0, row.getDouble(5));
      assertEquals(16777216f, row.getFloat(6));
      assertEquals(Float.NaN, row.getFloat(7));
      assertFails(OUT_OF_RANGE, () -> row.getBigDecimal(7));
      assertEquals(Double.NEGATIVE_INFINITY, row.getDouble(8));
      assertEquals(0.1, row.getDouble(9));
      assertEquals(-0.0, row.getDouble(10));
      assertEquals("1.0E300", row.getString(2));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "99999999999999999999999999999999999999, 0",
    "-9999999999999999999999999999.9999999999, 10",
    "-9223372036854775809, 0",
    "0.00000001, 8",
    "0.0000000000, 10"
  })
  void decimalsKeepEveryDigitAndPrintPlainly(String text, int scale) throws SQLException {
    try (ResultSet row = select("CAST('" + text + "' AS DECIMAL(38," + scale + "))")) {
      assertEquals(new BigDecimal(text), row.getBigDecimal(1));
      assertEquals(text, row.getString(1));
      assertEquals(Double.parseDouble(text), row.getDouble(1));
    }
  }

  @Test
  @SuppressWarnings("deprecation")
  void aScaleCountsPlacesAfterThePoint() throws SQLException {
    try (ResultSet row = select("123.455BD AS v")) {
      assertEquals(new BigDecimal("123.46"), row.getBigDecimal("v", 2));
      assertFails("HY024", () -> row.getBigDecimal(1, Integer.MAX_VALUE));
    }
  }

  @Test
  void hostileTextFailsQuickly() throws SQLException {
    try (ResultSet row =
        select(
            "'1e999999999', '1e-999999999', '1e99999999999', repeat('9', 1000000), '1d', '0x10', '๗'")) {
      assertTimeoutPreemptively(
          Duration.ofSeconds(10),
          () -> {
            for (int i = 1; i <= 7; i++) {
              int column = i;
              for (Class<?> type : List.of(long.class, BigDecimal.class, BigInteger.class)) {
                assertFails(
                    column <= 2 ? OUT_OF_RANGE : BAD_TEXT, () -> row.getObject(column, type));
              }
            }
            assertFails(OUT_OF_RANGE, () -> row.getDouble(1));
            assertEquals(0.0, row.getDouble(2));
            assertFails(OUT_OF_RANGE, () -> row.getDouble(3));
            assertEquals(1.0, row.getDouble(5));
            for (int column : List.of(4, 6, 7)) {
              assertFails(BAD_TEXT, () -> row.getDouble(column));
            }
          });
    }
  }

  @Test
  void textIsABooleanOnlyWhenItSaysSo() throws SQLException {
    try (ResultSet row = select("'TRUE', ' false ', 'N', '0', 4294967296L, 'maybe', 'On', 'off'")) {
      assertTrue(row.getBoolean(1));
      assertFalse(row.getBoolean(2));
      assertFalse(row.getBoolean(3));
      assertFalse(row.getBoolean(4));
      assertTrue(row.getBoolean(5));
      assertFails(BAD_TEXT, () -> row.getBoolean(6));
      assertTrue(row.getBoolean(7));
      assertFalse(row.getBoolean(8));
    }
  }
}
