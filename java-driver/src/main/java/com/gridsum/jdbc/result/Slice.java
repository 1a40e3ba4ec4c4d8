package com.gridsum.jdbc.result;

/**
 * Some consecutive rows of a result. Each advance overwrites or replaces the arrays, which may be
 * longer than needed, so nothing handed to the application may share them.
 *
 * <p>A row of n columns is n main cells, then one bit per column that is set for NULL, then the
 * extra cells. The cells of a NULL hold anything. A main cell is 0 or 1 for a boolean, the value of
 * an integer, the bits of a double, or else {@code offset << 32 | length} of text in {@link
 * #bytes}, with the sign bit set if that is known to be ASCII. If the length's sign bit is set, the
 * text is in {@link #units} instead. If both are, it is ASCII, and followed by what the core has
 * read it as: eight bytes of a number's unscaled value and four of its scale, or eight of
 * wall-clock seconds and four of nanoseconds with every bit flipped.
 *
 * <p>A decimal's extra cells are the low and high halves of its unscaled value, and its scale; a
 * date's, its proleptic epoch day; a timestamp's, its wall-clock time in proleptic epoch seconds,
 * and its nanoseconds. The scale, day or seconds are {@link Long#MIN_VALUE} when the server's text
 * was unreadable.
 */
public final class Slice {
  public long[] cells = new long[0];
  public byte[] bytes = new byte[0];
  public char[] units = new char[0];
  public int rows;

  /** Makes the arrays at least this long. What they held is lost. */
  public void reserve(int cellCount, int byteCount, int unitCount) {
    if (cells.length < cellCount) {
      cells = new long[cellCount];
    }
    if (bytes.length < byteCount) {
      bytes = new byte[withSlack(byteCount)];
    }
    if (units.length < unitCount) {
      units = new char[withSlack(unitCount)];
    }
  }

  /** The slices of one result differ a little in size. */
  private static int withSlack(int length) {
    return Math.max(length, length + Math.min(length / 8, 1 << 16));
  }
}
