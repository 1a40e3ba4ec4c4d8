package com.gridsum.jdbc.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.gridsum.jdbc.Errors;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An array, map, struct or union as Java values, built from the tokens of the core's parser. */
final class ComplexValue implements Elements {
  // The tags of the core's `complex` module, which describes the encoding.
  private static final byte NULL = 0;
  private static final byte FALSE = 1;
  private static final byte TRUE = 2;
  private static final byte LONG = 3;
  private static final byte DECIMAL = 4;
  private static final byte DOUBLE = 5;
  private static final byte STRING = 6;
  private static final byte LIST = 7;
  private static final byte MAP = 8;

  /** The server's text. */
  private final byte[] text;

  /** A List or a Map. */
  final Object value;

  /** For a list, where in {@link #text} each element ends. */
  private final List<Integer> elementEnds = new ArrayList<>();

  private final ByteBuffer tokens;

  private ComplexValue(byte[] text, byte[] tokens) throws SQLException {
    this.text = text;
    this.tokens = ByteBuffer.wrap(tokens);
    value = next();
  }

  /**
   * Reads a cell as a list, for {@link Kind#ARRAY}, or else as a map. A string is taken for either,
   * since Impala reports its complex columns as strings.
   */
  static ComplexValue read(Row row, int column, int wantedKind) throws SQLException {
    int kind = row.kind(column) == Kind.STRING ? wantedKind : row.kind(column);
    boolean wantsList = wantedKind == Kind.ARRAY;
    String target = wantsList ? "a list" : "a map";
    if (wantsList ? kind != Kind.ARRAY : (kind < Kind.MAP || kind > Kind.UNION)) {
      throw row.noConversion(column, target);
    }
    byte[] text = row.uncutBytes(column);
    try {
      return new ComplexValue(text, row.parser().complex(text, wantsList));
    } catch (SQLException e) {
      throw Errors.badText(
          row.column(column).cannotBeReadAs(target)
              + ": "
              + e.getMessage()
              + "; getString returns the server's text");
    }
  }

  @Override
  public String text() {
    return new String(text, UTF_8);
  }

  @Override
  public List<?> elements() {
    return (List<?>) value;
  }

  @Override
  public String elementText(int index) {
    // One byte, a bracket or a comma, stands before each element.
    int start = (index == 0 ? 0 : elementEnds.get(index - 1)) + 1;
    return new String(text, start, elementEnds.get(index) - start, UTF_8);
  }

  private Object next() throws SQLException {
    boolean outermost = tokens.position() == 0;
    byte tag = tokens.get();
    switch (tag) {
      case NULL:
        return null;
      case FALSE:
        return false;
      case TRUE:
        return true;
      case LONG:
        return tokens.getLong();
      case DECIMAL:
        return new BigDecimal(nextText());
      case DOUBLE:
        return tokens.getDouble();
      case STRING:
        return nextText();
      case LIST:
        return nextList(outermost);
      case MAP:
        return nextMap();
      default:
        throw new IllegalStateException("Unknown token " + tag);
    }
  }

  private String nextText() {
    byte[] utf8 = new byte[tokens.getInt()];
    tokens.get(utf8);
    return new String(utf8, UTF_8);
  }

  private List<Object> nextList(boolean outermost) throws SQLException {
    int size = tokens.getInt();
    List<Object> list = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      list.add(next());
      int end = tokens.getInt();
      if (outermost) {
        elementEnds.add(end);
      }
    }
    giveNumbersOneClass(list);
    return list;
  }

  /** An array has one element type, but Hive prints the decimals 1.0 and 1.5 as 1 and 1.5. */
  private static void giveNumbersOneClass(List<Object> list) {
    if (list.stream().anyMatch(Double.class::isInstance)) {
      list.replaceAll(number -> number == null ? null : (Object) ((Number) number).doubleValue());
    } else if (list.stream().anyMatch(BigDecimal.class::isInstance)) {
      list.replaceAll(
          number -> number instanceof Long ? BigDecimal.valueOf((Long) number) : number);
    }
  }

  private Map<Object, Object> nextMap() throws SQLException {
    int size = tokens.getInt();
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < size; i++) {
      map.put(next(), next());
    }
    if (map.size() != size) {
      throw Errors.badText("a key appears twice");
    }
    return map;
  }
}
