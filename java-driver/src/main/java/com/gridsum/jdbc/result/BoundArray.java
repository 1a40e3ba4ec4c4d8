package com.gridsum.jdbc.result;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** An array that the application has made, to be bound as a parameter. */
public final class BoundArray extends ListArray {
  private final Object[] given;

  public BoundArray(Object[] elements, CellParser parser) {
    super(new Listed(elements), parser);
    given = elements.clone();
  }

  @Override
  public Object getArray(long position, int count) throws SQLException {
    int size = content().elements().size();
    return Arrays.copyOfRange(given, start(position, size), end(position, count, size));
  }

  /** The elements in the classes that an array's result set knows; failing that, as text. */
  private static final class Listed implements Elements {
    private final List<Object> elements = new ArrayList<>();

    Listed(Object[] given) {
      for (Object element : given) {
        elements.add(widened(element));
      }
      if (elements.stream().filter(Objects::nonNull).map(Object::getClass).distinct().count() > 1) {
        elements.replaceAll(element -> Objects.toString(element, null));
      }
    }

    private static Object widened(Object element) {
      if (element instanceof Integer || element instanceof Short || element instanceof Byte) {
        return ((Number) element).longValue();
      }
      boolean isKnown =
          element instanceof Long || element instanceof Double || element instanceof Boolean;
      return isKnown ? element : Objects.toString(element, null);
    }

    @Override
    public List<?> elements() {
      return elements;
    }

    @Override
    public String elementText(int index) {
      return elements.get(index).toString();
    }

    @Override
    public String text() {
      return elements.toString();
    }
  }
}
