package com.gridsum.jdbc.tests.differential;

import com.gridsum.jdbc.tests.differential.Binding.Family;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Each setter in each place where a parameter can stand. Cases share a statement where they can,
 * and a statement that fails is halved until the cases that fail stand alone.
 */
final class SetterMatrix {
  private static final String TABLE = Warehouse.SCRATCH + ".bound";

  private static final List<String> EXPRESSIONS =
      List.of(
          "?",
          "c_int + ?",
          "c_int-?",
          "c_decimal * ?",
          "? / 3",
          "c_int in (?, 1)",
          "s_date between ? and ?",
          "s_word like ?",
          "concat('x', ?)",
          "length(?)",
          "substr(s_word, ?)",
          "coalesce(?, s_word)",
          "if(c_boolean, ?, 0)",
          "round(?, 1)",
          "date_add(?, 1)",
          "date_add(c_date, ?)",
          "datediff(c_date, ?)",
          "year(?)",
          "unix_timestamp(?)",
          "cast(? as string)",
          "cast(? as decimal(20,3))",
          "cast(? as timestamp)",
          "date ?",
          "c_date + interval ? day");

  /** A filter is folded and pushed down by other rules than a selected expression. */
  private static final List<String> QUERIES =
      List.of(
          "select id from days where day = ?",
          "select id from three where id < ?",
          "select id from three limit ?",
          "show partitions days partition (day = ?)");

  private record Case(String place, Binding binding) {
    String name() {
      return binding.name() + " in " + place;
    }
  }

  /** Runs cases in one statement, and gives an answer for each. */
  private interface Runner {
    List<?> run(List<Case> cases) throws SQLException;
  }

  private final Probe probe;
  private final Map<Family, List<Binding>> families = new EnumMap<>(Family.class);
  private Connection connection;

  SetterMatrix(Probe probe) {
    this.probe = probe;
  }

  void run() throws Exception {
    try (Connection own = probe.connect()) {
      connection = own;
      findSupportedSetters();
      for (Family family : families.keySet()) {
        for (Warehouse.Column column : Warehouse.TYPED) {
          group(family, List.of("array(%s = ?, %<s < ?)".formatted(column.name())), this::select);
        }
        for (String expression : EXPRESSIONS) {
          group(family, List.of(expression), this::select);
        }
        group(family, List.of("the type of ?"), this::types);
        group(family, columnsFor(family), this::insert);
        group(family, List.of("tblproperties ('k' = ?)"), this::properties);
        group(family, List.of("column comment ?"), this::comments);
        group(family, List.of("add partition (p = ?)"), this::partitions);
        alone(family, "set my.key=?", this::setting);
        for (String query : QUERIES) {
          alone(family, query, cases -> List.of(query(query, cases)));
        }
      }
    }
  }

  /** A setter that the driver lacks is one failed case, and not one for each place. */
  private void findSupportedSetters() throws Exception {
    try (PreparedStatement statement = connection.prepareStatement("select ?")) {
      for (Binding binding : Binding.all()) {
        if (probe.wants(binding.name())) {
          try {
            binding.setter().set(statement, 1);
            probe.answer(binding.name(), "accepted");
            families.computeIfAbsent(binding.family(), family -> new ArrayList<>()).add(binding);
          } catch (SQLException e) {
            probe.fail(binding.name(), e);
          }
        }
      }
    }
  }

  /** Each insert is a job, so a value goes only into the types that programs put it in. */
  private List<String> columnsFor(Family family) {
    List<String> types =
        switch (family) {
          case NULL -> List.of("int", "date", "binary");
          case BOOLEAN -> List.of("boolean");
          case INTEGER -> List.of("bigint", "double", "decimal(20,2)");
          case FRACTION, DECIMAL_OBJECT, NUMERIC_TEXT ->
              List.of("bigint", "float", "double", "decimal(30,10)");
          case DATE, TIMESTAMP -> List.of("date", "timestamp");
          case TEXT -> List.of("varchar(40)");
          case BYTES -> List.of("binary");
        };
    List<String> places = new ArrayList<>(List.of("values of string"));
    types.forEach(type -> places.add("values of " + type));
    return places;
  }

  private void group(Family family, List<String> places, Runner runner) throws Exception {
    if (probe.samples(family + " " + places)) {
      attempt(cases(family, places), runner);
    }
  }

  private void alone(Family family, String place, Runner runner) throws Exception {
    if (probe.samples(family + " " + place)) {
      for (Case single : cases(family, List.of(place))) {
        attempt(List.of(single), runner);
      }
    }
  }

  private List<Case> cases(Family family, List<String> places) {
    return places.stream()
        .flatMap(place -> families.get(family).stream().map(binding -> new Case(place, binding)))
        .filter(candidate -> probe.wants(candidate.name()))
        .toList();
  }

  private void attempt(List<Case> cases, Runner runner) throws Exception {
    if (cases.isEmpty()) {
      return;
    }
    try {
      List<?> answers = runner.run(cases);
      for (int i = 0; i < cases.size(); i++) {
        probe.answer(cases.get(i).name(), answers.get(i));
      }
    } catch (SQLException e) {
      if (cases.size() == 1) {
        probe.fail(cases.get(0).name(), e);
        return;
      }
      // Cases mostly fail together, and then halving few of them only adds statements.
      int size = cases.size() > 12 ? (cases.size() + 1) / 2 : 1;
      for (int from = 0; from < cases.size(); from += size) {
        attempt(cases.subList(from, Math.min(from + size, cases.size())), runner);
      }
    }
  }

  private List<String> select(List<Case> cases) throws SQLException {
    String list = join(cases, i -> cases.get(i).place + " as c" + i);
    return query("select " + list + " from typed", cases).get(0);
  }

  private List<String> types(List<Case> cases) throws SQLException {
    try (PreparedStatement statement = prepare("select " + join(cases, i -> "? as c" + i), cases);
        ResultSet row = statement.executeQuery()) {
      List<String> types = new ArrayList<>();
      for (int column = 1; column <= cases.size(); column++) {
        types.add(row.getMetaData().getColumnTypeName(column));
      }
      return types;
    }
  }

  /** One row with a column for each case, since the values of several rows share a type. */
  private List<String> insert(List<Case> cases) throws SQLException {
    String columns = join(cases, i -> "c" + i + cases.get(i).place.replace("values of", ""));
    recreate("(" + columns + ") stored as orc", List.of());
    execute("insert into " + TABLE + " values (" + join(cases, i -> "?") + ")", cases);
    return query("select * from " + TABLE, List.of()).get(0);
  }

  private List<String> properties(List<Case> cases) throws SQLException {
    recreate(
        "(id int) stored as orc tblproperties (" + join(cases, i -> "'c" + i + "' = ?") + ")",
        cases);
    return byName(query("show tblproperties " + TABLE, List.of()), cases, 1);
  }

  private List<String> comments(List<Case> cases) throws SQLException {
    recreate("(" + join(cases, i -> "c" + i + " int comment ?") + ") stored as orc", cases);
    return byName(query("describe " + TABLE, List.of()), cases, 2);
  }

  private static List<String> byName(List<List<String>> rows, List<Case> cases, int column) {
    List<String> values = new ArrayList<>(Collections.nCopies(cases.size(), null));
    for (List<String> row : rows) {
      if (row.get(0).matches("c\\d+")) {
        values.set(Integer.parseInt(row.get(0).substring(1)), row.get(column));
      }
    }
    return values;
  }

  private List<String> partitions(List<Case> cases) throws SQLException {
    recreate("(id int) partitioned by (c string, p string) stored as orc", List.of());
    String parts = join(cases, i -> "partition (c = 'c" + i + "', p = ?)").replace("), ", ") ");
    execute("alter table " + TABLE + " add " + parts, cases);
    return byName(
        query("show partitions " + TABLE, List.of()).stream()
            .map(row -> List.of(row.get(0).substring("c=".length()).split("/p=", 2)))
            .toList(),
        cases,
        1);
  }

  private List<?> setting(List<Case> cases) throws SQLException {
    execute("set my.key=?", cases);
    return query("set my.key", List.of());
  }

  private void recreate(String definition, List<Case> cases) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("drop table if exists " + TABLE);
    }
    execute("create table " + TABLE + " " + definition, cases);
  }

  private static String join(List<Case> cases, Function<Integer, String> part) {
    return IntStream.range(0, cases.size()).mapToObj(part::apply).collect(Collectors.joining(", "));
  }

  private void execute(String sql, List<Case> cases) throws SQLException {
    try (PreparedStatement statement = prepare(sql, cases)) {
      statement.execute();
    }
  }

  private List<List<String>> query(String sql, List<Case> cases) throws SQLException {
    try (PreparedStatement statement = prepare(sql, cases)) {
      return Rendering.rows(statement.executeQuery());
    }
  }

  /** Every parameter of a place takes the case's value. */
  private PreparedStatement prepare(String sql, List<Case> cases) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    int index = 1;
    for (Case bound : cases) {
      long count = Math.max(1, bound.place.chars().filter(letter -> letter == '?').count());
      for (int i = 0; i < count; i++) {
        bound.binding.setter().set(statement, index++);
      }
    }
    return statement;
  }
}
