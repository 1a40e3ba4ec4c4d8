package com.gridsum.jdbc.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.gridsum.jdbc.Errors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;

/**
 * Reads the cells of one row of a {@link Slice}; nothing else reads that layout. Columns count from
 * 1, as in JDBC. Callers check the column's number, its kind and that it is not NULL.
 */
final class Row {
  static final int SECONDS_PER_DAY = 86_400;
  static final long UNREADABLE = Long.MIN_VALUE;

  private final Column[] columns;
  private final RowSource source;
  private final byte[] kinds;
  private final int width;
  private final int maxFieldSize;

  private long[] cells;
  private byte[] bytes;
  private ByteBuffer guesses;
  private char[] units;
  private int base;
  private int nullsAt;

  Row(Column[] columns, RowSource source, int width, int maxFieldSize) {
    this.columns = columns;
    this.source = source;
    this.width = width;
    this.maxFieldSize = maxFieldSize > 0 ? maxFieldSize : Integer.MAX_VALUE;
    kinds = new byte[columns.length];
    for (int i = 0; i < kinds.length; i++) {
      kinds[i] = (byte) columns[i].kind;
    }
  }

  void attach(Slice slice) {
    cells = slice.cells;
    bytes = slice.bytes;
    guesses = ByteBuffer.wrap(bytes);
    units = slice.units;
  }

  void moveTo(int index) {
    base = index * width;
    nullsAt = base + kinds.length;
  }

  Column column(int column) {
    return columns[column - 1];
  }

  CellParser parser() {
    return source.parser();
  }

  int kind(int column) {
    return kinds[column - 1];
  }

  boolean isNull(int column) {
    int index = column - 1;
    // A shift uses only the low six bits of its distance.
    return ((cells[nullsAt + (index >>> 6)] >>> index) & 1) != 0;
  }

  long whole(int column) {
    return cells[base + column - 1];
  }

  double real(int column) {
    return Double.longBitsToDouble(whole(column));
  }

  /** The text as the application sees it, cut to the maximum field size. */
  String string(int column) {
    return maxFieldSize == Integer.MAX_VALUE
        ? uncutString(column)
        : new String(binary(column), UTF_8);
  }

  /** The bytes as the application sees them, cut to the maximum field size. */
  byte[] binary(int column) {
    byte[] all = uncutBytes(column);
    return all.length <= maxFieldSize ? all : Arrays.copyOf(all, cutLength(column, all));
  }

  /** The text to convert from. It is never cut, since half a number is another number. */
  String trimmedText(int column) {
    return uncutString(column).trim();
  }

  @SuppressWarnings("deprecation") // That constructor is the one that copies without decoding.
  private String uncutString(int column) {
    long reference = whole(column);
    int length = (int) reference;
    if (reference < 0) {
      return new String(bytes, 0, offset(reference), length & Integer.MAX_VALUE);
    }
    return length < 0
        ? new String(units, offset(reference), length & Integer.MAX_VALUE)
        : new String(bytes, offset(reference), length, UTF_8);
  }

  byte[] uncutBytes(int column) {
    long reference = whole(column);
    return reference >= 0 && (int) reference < 0
        ? uncutString(column).getBytes(UTF_8)
        : Arrays.copyOfRange(bytes, offset(reference), end(reference));
  }

  /** Whether this is a string that the core has read as a number. */
  boolean isGuessedNumber(int column) {
    return isGuessed(column) && guessedDetail(column) >= 0;
  }

  /** Whether this is a string that the core has read as a date or a timestamp. */
  boolean isGuessedTime(int column) {
    return isGuessed(column) && guessedDetail(column) < 0;
  }

  private boolean isGuessed(int column) {
    return kind(column) == Kind.STRING && whole(column) < 0 && (int) whole(column) < 0;
  }

  /** A number's unscaled value, or a time's wall-clock seconds. */
  long guessedValue(int column) {
    return guesses.getLong(end(whole(column)));
  }

  /** A number's scale, or the complement of a time's nanoseconds. */
  int guessedDetail(int column) {
    return guesses.getInt(end(whole(column)) + Long.BYTES);
  }

  private static int end(long reference) {
    return offset(reference) + ((int) reference & Integer.MAX_VALUE);
  }

  private static int offset(long reference) {
    return (int) (reference >>> 32) & Integer.MAX_VALUE;
  }

  private int cutLength(int column, byte[] all) {
    if (kind(column) != Kind.STRING) {
      return kind(column) == Kind.BINARY ? maxFieldSize : all.length;
    }
    int length = maxFieldSize;
    while (length > 0 && isInsideCharacter(all[length])) {
      length--;
    }
    return length;
  }

  private static boolean isInsideCharacter(byte utf8) {
    return (utf8 & 0xC0) == 0x80;
  }

  private long extra(int column, int nth) {
    return cells[base + column(column).extraAt + nth];
  }

  BigDecimal decimal(int column) throws SQLException {
    long low = extra(column, 0);
    long high = extra(column, 1);
    long scale = extra(column, 2);
    return high == low >> 63 && scale != UNREADABLE
        ? BigDecimal.valueOf(low, (int) scale)
        : wideDecimal(column, low, high, scale);
  }

  private BigDecimal wideDecimal(int column, long low, long high, long scale) throws SQLException {
    if (scale == UNREADABLE) {
      throw badText(column, "a decimal");
    }
    byte[] unscaled = ByteBuffer.allocate(16).putLong(high).putLong(low).array();
    return new BigDecimal(new BigInteger(unscaled), (int) scale);
  }

  /** The wall-clock time of a date or a timestamp, in seconds since 1970 as if it were UTC. */
  long wallSeconds(int column) throws SQLException {
    long parsed = extra(column, 0);
    if (parsed == UNREADABLE) {
      throw badDateTime(column, "a date or a timestamp");
    }
    return kind(column) == Kind.DATE ? parsed * SECONDS_PER_DAY : parsed;
  }

  int nanos(int column) {
    return kind(column) == Kind.DATE ? 0 : (int) extra(column, 1);
  }

  SQLException noConversion(int column, String target) {
    return Errors.noConversion(column(column).cannotBeReadAs(target));
  }

  SQLException badText(int column, String target) {
    return Errors.badText(textIsNot(column, target));
  }

  SQLException badDateTime(int column, String target) {
    return Errors.badDateTime(textIsNot(column, target));
  }

  private String textIsNot(int column, String target) {
    return column(column).cannotBeReadAs(target)
        + ": this row's text is not one; getString returns it";
  }
}
