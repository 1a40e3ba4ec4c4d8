package com.gridsum.jdbc.tests.differential;

import static com.gridsum.jdbc.tests.differential.Warehouse.DATABASE;
import static java.util.Arrays.asList;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each method of DatabaseMetaData, with the arguments that tools pass. */
final class MetadataMatrix {
  /** The columns that tell a listing's rows apart. */
  private static final List<String> KEYS =
      List.of("TABLE_SCHEM", "TABLE_NAME", "COLUMN_NAME", "FKCOLUMN_NAME", "FUNCTION_NAME", "NAME");

  private final Probe probe;

  MetadataMatrix(Probe probe) {
    this.probe = probe;
  }

  void run() throws Exception {
    try (Connection connection = probe.connect()) {
      DatabaseMetaData meta = connection.getMetaData();
      for (Call call : Call.of(DatabaseMetaData.class, MetadataMatrix::arguments)) {
        if (call.method().getReturnType() == ResultSet.class) {
          probe.ask("rows of " + call, () -> list(call, meta));
        } else {
          probe.ask(call.toString(), () -> call.on(meta));
        }
      }
    }
  }

  /** Gives the rows' keys, and asks about the order and, for the plainest arguments, each cell. */
  private Set<String> list(Call call, DatabaseMetaData meta) throws Exception {
    boolean inDetail = isPlainest(call) && !call.toString().equals("getSchemas()");
    List<String> keys = new ArrayList<>();
    try (ResultSet listing = (ResultSet) call.on(meta)) {
      Map<String, Integer> columns = new LinkedHashMap<>();
      ResultSetMetaData shape = listing.getMetaData();
      for (int i = 1; i <= shape.getColumnCount(); i++) {
        int column = i;
        columns.put(shape.getColumnLabel(column).toUpperCase(Locale.ROOT), column);
        if (inDetail) {
          String of = " of column " + column + " of " + call.name();
          probe.ask("label" + of, () -> shape.getColumnLabel(column));
          probe.ask("type" + of, () -> shape.getColumnTypeName(column));
        }
      }
      while (listing.next()) {
        String key = keyOf(listing, columns);
        if (inDetail && !keys.contains(key)) {
          for (String label : columns.keySet()) {
            probe.ask(label + " of " + key + " in " + call.name(), () -> listing.getObject(label));
          }
        }
        keys.add(key);
      }
    }
    probe.ask("order of " + call, () -> keys);
    return new TreeSet<>(keys);
  }

  private static String keyOf(ResultSet row, Map<String, Integer> columns) throws Exception {
    List<String> parts = new ArrayList<>();
    for (String label : KEYS) {
      if (columns.containsKey(label)) {
        parts.add(row.getString(label));
      }
    }
    return parts.isEmpty() ? row.getString(1) : String.join(".", parts);
  }

  private static boolean isPlainest(Call call) {
    return call.toString()
        .equals(new Call(call.method(), arguments(call.method()).get(0)).toString());
  }

  /** For a listing, the plainest arguments come first. */
  private static List<List<?>> arguments(Method method) {
    return switch (Call.signature(method)) {
      case "getSchemas(String, String)" ->
          List.of(
              asList(null, "swap%"),
              asList(null, null),
              asList("", "%"),
              asList("hive", "%"),
              asList(DATABASE, DATABASE),
              asList(null, "swap\\_db"),
              asList(null, "SWAP_DB"),
              asList(null, "swap*"),
              asList(null, ""));
      case "getTables(String, String, String, String[])" -> tables();
      case "getColumns(String, String, String, String)" -> columns();
      case "getFunctions(String, String, String)" ->
          List.of(
              asList(null, null, "upper"),
              asList(null, null, "to\\_d%"),
              asList("", "", "conca%"),
              asList(null, DATABASE, "lower"),
              asList(null, "%", "UPPER"),
              asList(null, null, "uppe*"),
              asList(null, null, "upper|lower"));
      case "getPrimaryKeys(String, String, String)" -> ofTable("parent");
      case "getExportedKeys(String, String, String)" -> ofTable("parent");
      case "getImportedKeys(String, String, String)" -> ofTable("child");
      case "getCrossReference(String, String, String, String, String, String)" ->
          List.of(
              asList(null, DATABASE, "parent", null, DATABASE, "child"),
              asList("", DATABASE, "parent", "", DATABASE, "child"),
              asList(null, null, null, null, DATABASE, "child"),
              asList(null, DATABASE, "parent", null, null, null));
      case "supportsConvert(int, int)" ->
          List.of(asList(Types.INTEGER, Types.VARCHAR), asList(Types.ARRAY, Types.DATE));
      case "supportsResultSetConcurrency(int, int)" ->
          List.of(
              asList(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY),
              asList(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE));
      case "supportsTransactionIsolationLevel(int)" -> each(0, 1, 2, 4, 8);
      case "supportsResultSetHoldability(int)" -> each(1, 2);
      case "unwrap(Class)", "isWrapperFor(Class)" -> each(DatabaseMetaData.class);
      default ->
          Call.signature(method).endsWith("(int)")
              ? each(
                  ResultSet.TYPE_FORWARD_ONLY,
                  ResultSet.TYPE_SCROLL_INSENSITIVE,
                  ResultSet.TYPE_SCROLL_SENSITIVE)
              : List.of(forTheTable(method));
    };
  }

  private static List<List<?>> each(Object... values) {
    return Stream.of(values).map(List::of).collect(Collectors.toList());
  }

  /** Listings of what the servers lack all take a catalog, a schema and a name, and then more. */
  private static List<?> forTheTable(Method method) {
    List<Object> names = asList(null, DATABASE, "parent", "%");
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : method.getParameterTypes()) {
      if (type == String.class) {
        arguments.add(names.get(arguments.size()));
      } else if (type == boolean.class) {
        arguments.add(false);
      } else {
        arguments.add(type == int.class ? 0 : null);
      }
    }
    return arguments;
  }

  private static List<List<?>> ofTable(String table) {
    return List.of(
        asList(null, DATABASE, table),
        asList("", DATABASE, table),
        asList(DATABASE, DATABASE, table),
        asList(null, "SWAP_DB", table.toUpperCase(Locale.ROOT)),
        asList(null, null, table),
        asList(null, DATABASE, "three"));
  }

  private static List<List<?>> tables() {
    List<List<?>> lists = new ArrayList<>();
    for (String name :
        asList("%", null, "", "*", "three", "THREE", "a\\_view", "t%", "t*", "t.*", "thr.e")) {
      lists.add(asList(null, "swap\\_db", name, null));
    }
    for (String schema : asList(DATABASE, "SWAP_DB", null, "", "%", "swap*", "missing")) {
      lists.add(asList(null, schema, "three|other", null));
    }
    for (String catalog : List.of("", "%", "hive", "spark_catalog", DATABASE)) {
      lists.add(asList(catalog, DATABASE, "%", null));
      lists.add(asList(catalog, null, "three", null));
    }
    for (String types :
        List.of(
            "TABLE",
            "VIEW",
            "table",
            "TABLE,VIEW,SYSTEM TABLE,GLOBAL TEMPORARY,LOCAL TEMPORARY,ALIAS,SYNONYM",
            "MANAGED_TABLE,EXTERNAL_TABLE",
            "EXTERNAL_TABLE",
            "MANAGED_TABLE",
            "VIRTUAL_VIEW",
            "MATERIALIZED_VIEW")) {
      lists.add(asList(null, DATABASE, "%", types.split(",", -1)));
    }
    lists.add(asList(null, DATABASE, "%", new String[0]));
    return lists;
  }

  private static List<List<?>> columns() {
    List<List<?>> lists = new ArrayList<>();
    lists.add(asList(null, DATABASE, "typed|nested|days|a_view|parent", "%"));
    for (String column : asList("%", null, "", "*", "id", "ID", "c%", "c.*", "id|code")) {
      lists.add(asList(null, DATABASE, "parent", column));
    }
    for (String table : asList("PARENT", "par%", "par*", "a\\_view", "", "swap_db.parent")) {
      lists.add(asList(null, DATABASE, table, "id"));
    }
    for (String schema : asList(null, "", "%", "swap\\_db")) {
      lists.add(asList(null, schema, "three", null));
    }
    for (String catalog : List.of("", "hive", "spark_catalog", DATABASE)) {
      lists.add(asList(catalog, DATABASE, "three", "%"));
    }
    return lists;
  }
}
