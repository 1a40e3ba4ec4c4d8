package com.gridsum.jdbc.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;

/** Part of an array as rows of INDEX and VALUE, one to a slice. */
final class ElementRows implements RowSource {
  // The cells of a row.
  private static final int INDEX = 0;
  private static final int VALUE = 1;
  private static final int NULLS = 2;
  private static final int EXTRA = 3;
  private static final int WIDTH = EXTRA + 3;

  private final Elements list;
  private final ElementType type;
  private final int start;
  private final int end;
  private final CellParser parser;
  private int next;

  ElementRows(Elements list, ElementType type, int start, int end, CellParser parser) {
    this.list = list;
    this.type = type;
    this.start = start;
    this.end = end;
    this.parser = parser;
    next = start;
  }

  ResultSet resultSet() {
    Column[] columns = {ElementType.BIGINT.column("INDEX", 0), type.column("VALUE", EXTRA)};
    return new SliceResultSet(null, this, columns, WIDTH, ResultSet.TYPE_SCROLL_INSENSITIVE, 0, 0);
  }

  @Override
  public boolean advance(Slice into) {
    if (!hasMore()) {
      return false;
    }
    Object element = list.elements().get(next);
    long[] cells = new long[WIDTH];
    cells[INDEX] = next + 1L;
    if (element == null) {
      cells[NULLS] = 1L << VALUE;
    } else if (type == ElementType.BOOLEAN) {
      cells[VALUE] = (Boolean) element ? 1 : 0;
    } else if (type == ElementType.BIGINT) {
      cells[VALUE] = (Long) element;
    } else if (type == ElementType.DOUBLE) {
      cells[VALUE] = Double.doubleToRawLongBits((Double) element);
    } else {
      into.bytes =
          (type == ElementType.STRING ? (String) element : list.elementText(next)).getBytes(UTF_8);
      cells[VALUE] = into.bytes.length;
    }
    if (element instanceof BigDecimal) {
      // The parser lets no number of more than 38 digits through, so 128 bits hold it.
      BigInteger unscaled = ((BigDecimal) element).unscaledValue();
      cells[EXTRA] = unscaled.longValue();
      cells[EXTRA + 1] = unscaled.shiftRight(Long.SIZE).longValue();
      cells[EXTRA + 2] = ((BigDecimal) element).scale();
    }
    into.cells = cells;
    into.rows = 1;
    next++;
    return true;
  }

  @Override
  public boolean hasMore() {
    return next < end;
  }

  @Override
  public void rewind() {
    next = start;
  }

  @Override
  public void setFetchSize(int rows) {
    // Every element is in memory already.
  }

  @Override
  public CellParser parser() {
    return parser;
  }

  @Override
  public void closeRows() {
    // The elements belong to the array.
  }
}
