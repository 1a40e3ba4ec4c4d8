package com.gridsum.jdbc.result;

import com.gridsum.jdbc.Errors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.Locale;

/** Converts cells of other kinds to numbers and booleans, refusing what does not fit. */
final class Numbers {
  /** Bounds both digits and exponent, since BigDecimal's work grows faster than either. */
  private static final int MAX_DIGITS = 4096;

  /** Up to this precision BigDecimal makes a double by one exact division, with no text. */
  private static final int DOUBLE_DIGITS = 15;

  private Numbers() {}

  static boolean toBoolean(Row row, int column) throws SQLException {
    if (row.kind(column) == Kind.STRING) {
      switch (row.trimmedText(column).toLowerCase(Locale.ROOT)) {
        case "true":
        case "t":
        case "yes":
        case "y":
        case "on":
          return true;
        case "false":
        case "f":
        case "no":
        case "n":
        case "off":
          return false;
        default:
          break;
      }
    }
    return toDecimal(row, column, "boolean").signum() != 0;
  }

  static long toLong(Row row, int column, String target) throws SQLException {
    if (row.isGuessedNumber(column) && row.guessedDetail(column) == 0) {
      return row.guessedValue(column);
    }
    try {
      return wholePart(row, column, target).longValueExact();
    } catch (ArithmeticException e) {
      throw wouldChange(row, column, target);
    }
  }

  static BigInteger toBigInteger(Row row, int column) throws SQLException {
    return wholePart(row, column, "BigInteger").toBigInteger();
  }

  /** Programs read an average with getInt, and other drivers cut its fraction toward zero. */
  private static BigDecimal wholePart(Row row, int column, String target) throws SQLException {
    return toExactDecimal(row, column, target).setScale(0, RoundingMode.DOWN);
  }

  /**
   * Above 2^53 a double's printed digits are not its value: 2^62 prints as 4.6116860184273879E18.
   */
  private static BigDecimal toExactDecimal(Row row, int column, String target) throws SQLException {
    return Kind.isReal(row.kind(column))
        ? new BigDecimal(finite(row, column, target))
        : toDecimal(row, column, target);
  }

  static BigDecimal toDecimal(Row row, int column, String target) throws SQLException {
    int kind = row.kind(column);
    if (Kind.isWhole(kind)) {
      return BigDecimal.valueOf(row.whole(column));
    } else if (Kind.isReal(kind)) {
      return BigDecimal.valueOf(finite(row, column, target));
    } else if (kind == Kind.DECIMAL) {
      return row.decimal(column);
    } else if (row.isGuessedNumber(column)) {
      return BigDecimal.valueOf(row.guessedValue(column), row.guessedDetail(column));
    } else if (kind == Kind.STRING) {
      return parse(row, column, target);
    }
    throw row.noConversion(column, target);
  }

  private static double finite(Row row, int column, String target) throws SQLException {
    double value = row.real(column);
    if (!Double.isFinite(value)) {
      throw wouldChange(row, column, target);
    }
    return value;
  }

  private static BigDecimal parse(Row row, int column, String target) throws SQLException {
    String text = row.trimmedText(column);
    if (namesNonFinite(text)) {
      throw wouldChange(row, column, target);
    }
    if (text.length() > MAX_DIGITS || !isAscii(text)) {
      throw row.badText(column, target);
    }
    BigDecimal value;
    try {
      value = new BigDecimal(text);
    } catch (NumberFormatException e) {
      throw row.badText(column, target);
    }
    if (!isModest(value.scale())) {
      throw wouldChange(row, column, target);
    }
    return value;
  }

  /** BigDecimal takes the digits of every script, which neither Double nor the servers do. */
  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F) {
        return false;
      }
    }
    return true;
  }

  private static boolean isModest(int scale) {
    return scale >= -MAX_DIGITS && scale <= MAX_DIGITS;
  }

  private static boolean namesNonFinite(String text) {
    return text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity");
  }

  static double toDouble(Row row, int column) throws SQLException {
    return Kind.isWhole(row.kind(column))
        ? (double) row.whole(column)
        : fromText(row, column, false);
  }

  static float toFloat(Row row, int column) throws SQLException {
    int kind = row.kind(column);
    if (Kind.isReal(kind)) {
      double value = row.real(column);
      if (Double.isFinite(value) && Float.isInfinite((float) value)) {
        throw wouldChange(row, column, "float");
      }
      return (float) value;
    }
    return Kind.isWhole(kind) ? (float) row.whole(column) : (float) fromText(row, column, true);
  }

  /** Parses straight to the wanted width, since going through a double would round twice. */
  private static double fromText(Row row, int column, boolean asFloat) throws SQLException {
    String target = asFloat ? "float" : "double";
    boolean isPlain = row.kind(column) == Kind.DECIMAL || row.isGuessedNumber(column);
    if (isPlain && !asFloat) {
      BigDecimal exact = toDecimal(row, column, target);
      if (exact.precision() <= DOUBLE_DIGITS) {
        return exact.doubleValue();
      }
    } else if (!isPlain && row.kind(column) != Kind.STRING) {
      throw row.noConversion(column, target);
    }
    String text = row.trimmedText(column);
    if (text.length() > MAX_DIGITS) {
      throw row.badText(column, target);
    }
    double rounded;
    try {
      rounded = asFloat ? Float.parseFloat(text) : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw row.badText(column, target);
    }
    if (Double.isInfinite(rounded) && !text.endsWith("Infinity")) {
      throw wouldChange(row, column, target);
    }
    return rounded;
  }

  static BigDecimal round(BigDecimal value, int scale) throws SQLException {
    if (!isModest(scale)) {
      throw Errors.badArgument("A scale must be within " + MAX_DIGITS + " of 0, not " + scale);
    }
    return value.setScale(scale, RoundingMode.HALF_UP);
  }

  static SQLException wouldChange(Row row, int column, String target) {
    return Errors.outOfRange(
        row.column(column).cannotBeReadAs(target)
            + " without changing this row's value; use a wider getter, or CAST in the query");
  }
}
