package com.gridsum.jdbc.tests.differential;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each getter, by number and by label, on usual and extreme values of each column type. */
final class GetterMatrix {
  private static final List<Class<?>> CLASSES =
      List.of(
          Object.class,
          String.class,
          Boolean.class,
          Integer.class,
          Long.class,
          Double.class,
          BigDecimal.class,
          Date.class,
          Timestamp.class,
          LocalDate.class,
          LocalDateTime.class);

  private record Cell(String name, String sql) {}

  private final Probe probe;

  /** A type's NULL is read once, however many queries have the type. */
  private final Set<String> seen = new HashSet<>();

  GetterMatrix(Probe probe) {
    this.probe = probe;
  }

  void run() throws Exception {
    try (Connection connection = probe.connect();
        Statement statement = connection.createStatement()) {
      read(statement, casts("boolean", "true", "false"));
      read(statement, casts("tinyint", "0", "-7"));
      read(statement, casts("smallint", "7", "-32768"));
      read(statement, casts("int", "1", "256", "2147483647"));
      read(statement, casts("bigint", "7", "4294967296", "-9223372036854775808"));
      read(statement, casts("float", "0.1", "-7.9", "3.0E38", "NaN"));
      read(statement, casts("double", "0", "0.5", "-7.9", "1.0E10", "1.0E300", "1.0E-300", "NaN"));
      read(statement, casts("decimal(10,2)", "0", "0.5", "7", "-1234.56"));
      read(statement, casts("decimal(38,10)", "0", "0.00000001", "123456789012345678901234.5"));
      read(statement, casts("string", "", "abc", "北京", "true", "false", "no", "0", "1", "00"));
      read(statement, casts("string", "-7", "+7", " 7 ", "300", "7.9", "1e3", "1.5f", "Infinity"));
      read(statement, casts("string", "2020-01-02", "2020-1-2", "2020-02-30", "03:04:05"));
      read(statement, casts("string", "2020-01-02 03:04:05.5", "2020-1-2 3:4:5", "[1,2]"));
      read(statement, casts("varchar(10)", "abc", "7"));
      read(statement, casts("char(5)", "abc", "7"));
      read(statement, casts("binary", "abc", "北京", "0"));
      read(statement, casts("date", "2020-01-02", "1500-01-02", "9999-12-31"));
      // In the probe's zone the second is skipped, and the third comes twice.
      read(
          statement,
          casts("timestamp", "2020-01-02 03:04:05", "2020-03-08 02:30:00", "2020-11-01 01:30:00"));
      read(statement, casts("timestamp", "2020-01-02 03:04:05.123456", "1500-01-02 00:00:00"));
      read(statement, List.of(new Cell("void NULL", "null")));
      read(statement, expressions("array", "array(1, 2)", "array('a', null)"));
      read(statement, expressions("map", "map('k', 1)"));
      read(statement, expressions("struct", "named_struct('a', 1, 'b', 'x')"));
      read(statement, expressions("interval_year_month", "interval '1-2' year to month"));
      read(statement, expressions("interval_day_time", "interval '1 2:3:4.5' day to second"));
      if (probe.isSpark()) {
        read(statement, casts("timestamp_ntz", "2020-01-02 03:04:05"));
      } else {
        read(statement, casts("timestamp with local time zone", "2020-01-02 03:04:05"));
        read(statement, expressions("uniontype", "create_union(0, 1, 'a')"));
      }
      labels(statement);
    }
  }

  /** The values, and NULL. */
  private static List<Cell> casts(String type, String... values) {
    List<Cell> cells = new ArrayList<>();
    for (String value : values) {
      cells.add(new Cell(type + " '" + value + "'", "cast('" + value + "' as " + type + ")"));
    }
    cells.add(new Cell(type + " NULL", "cast(cast(null as string) as " + type + ")"));
    return cells;
  }

  private static List<Cell> expressions(String type, String... expressions) {
    return Stream.of(expressions).map(sql -> new Cell(type + " " + sql, sql)).toList();
  }

  private void read(Statement statement, List<Cell> all) throws Exception {
    List<Cell> cells = all.stream().filter(cell -> seen.add(cell.name)).toList();
    String sql =
        IntStream.range(0, cells.size())
            .mapToObj(i -> cells.get(i).sql + " as c" + (i + 1))
            .collect(Collectors.joining(", ", "select ", ""));
    try (ResultSet row = statement.executeQuery(sql)) {
      row.next();
      ResultSetMetaData columns = row.getMetaData();
      for (int i = 0; i < cells.size(); i++) {
        int column = i + 1;
        String of = " of " + cells.get(i).name;
        for (Call call : Call.of(ResultSet.class, method -> getterArguments(method, column))) {
          probe.ask(withoutColumn(call) + of, () -> withWasNull(call, row));
        }
        for (Call call : Call.of(ResultSetMetaData.class, method -> onlyColumn(method, column))) {
          probe.ask(call.name() + of, () -> call.on(columns));
        }
      }
    }
  }

  private static Object withWasNull(Call getter, ResultSet row) throws Exception {
    Object value = getter.on(row);
    return row.wasNull() ? Arrays.asList(value, "was null") : value;
  }

  private static String withoutColumn(Call call) {
    String column = call.arguments().get(0) instanceof String ? "label" : "index";
    return call.toString().replaceFirst("\\([^,)]*", "(" + column);
  }

  private static List<List<?>> onlyColumn(Method method, int column) {
    return Call.signature(method).endsWith("(int)") ? List.of(List.of(column)) : List.of();
  }

  private static List<List<?>> getterArguments(Method method, int column) {
    Class<?>[] types = method.getParameterTypes();
    if (!method.getName().startsWith("get") || types.length == 0) {
      return List.of();
    }
    Object first = types[0] == int.class ? column : "c" + column;
    if (types.length == 1) {
      return List.of(List.of(first));
    }
    List<?> seconds =
        switch (types[1].getSimpleName()) {
          case "int" -> List.of(1);
          case "Calendar" -> List.of(Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo")));
          case "Map" -> List.of(Map.of());
          default -> CLASSES;
        };
    return seconds.stream().<List<?>>map(second -> List.of(first, second)).toList();
  }

  private void labels(Statement statement) throws Exception {
    for (String sql :
        List.of(
            "select * from three",
            "select *, 9 as id from three t",
            "select id as `Mixed Case`, id + 1, ID from three")) {
      try (ResultSet rows = statement.executeQuery(sql)) {
        ResultSetMetaData columns = rows.getMetaData();
        for (String label : List.of("id", "ID", "three.id", "t.id", "mixed case", "_c1")) {
          probe.ask("findColumn('" + label + "') of " + sql, () -> rows.findColumn(label));
        }
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          int column = i;
          for (Call call : Call.of(ResultSetMetaData.class, method -> onlyColumn(method, column))) {
            probe.ask(call + " of " + sql, () -> call.on(columns));
          }
        }
      }
    }
  }
}
