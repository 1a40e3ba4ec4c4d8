package com.gridsum.jdbc.tests.differential;

import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A value as text that is equal for two drivers when a program would find the values equal. */
final class Rendering {
  /** Objects of the driver's own classes, which other cases look into. */
  private static final List<Class<?>> HANDLES =
      List.of(
          Connection.class,
          PreparedStatement.class,
          Statement.class,
          ResultSet.class,
          ResultSetMetaData.class,
          ParameterMetaData.class,
          DatabaseMetaData.class,
          SQLWarning.class);

  private Rendering() {}

  @SuppressWarnings("JavaUtilDate") // Its subclasses are what the getters give.
  static String of(Object value) throws Exception {
    for (Class<?> handle : HANDLES) {
      if (handle.isInstance(value)) {
        return handle.getSimpleName();
      }
    }
    if (value == null || value instanceof Boolean) {
      return String.valueOf(value);
    } else if (value instanceof String text) {
      return "'" + text.replace("\n", "<LF>").replace("\t", "<TAB>") + "'";
    } else if (value instanceof byte[] bytes) {
      return "bytes " + HexFormat.of().formatHex(bytes);
    } else if (value instanceof InputStream stream) {
      return of(stream.readAllBytes());
    } else if (value instanceof Blob blob) {
      return of(blob.getBinaryStream());
    } else if (value instanceof Reader reader) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return of(text.toString());
    } else if (value instanceof Clob clob) {
      return of(clob.getCharacterStream());
    } else if (value instanceof java.sql.Array array) {
      return of(array.getArray());
    } else if (value instanceof int[] counts) {
      return Arrays.toString(counts);
    } else if (value instanceof long[] counts) {
      return Arrays.toString(counts);
    } else if (value instanceof Object[] items) {
      return of(Arrays.asList(items));
    } else if (value instanceof Collection<?> items) {
      List<String> texts = new ArrayList<>();
      for (Object item : items) {
        texts.add(of(item));
      }
      return texts.toString();
    } else if (value instanceof Map<?, ?> map) {
      return new TreeMap<>(map).toString();
    } else if (value instanceof java.util.Date date) {
      return date.getClass().getSimpleName() + " " + date + " @" + date.getTime();
    }
    return value.getClass().getSimpleName() + " " + value;
  }

  /** Every cell's text. Closes the result. */
  static List<List<String>> rows(ResultSet result) throws SQLException {
    try (result) {
      List<List<String>> rows = new ArrayList<>();
      int columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    }
  }
}
