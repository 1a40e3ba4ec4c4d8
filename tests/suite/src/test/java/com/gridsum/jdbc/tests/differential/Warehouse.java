package com.gridsum.jdbc.tests.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The tables that both drivers read. They lie over files, so that filling them takes no job. */
final class Warehouse {
  static final String DATABASE = "swap_db";

  /** Where the cases create tables, apart from those that are listed. */
  static final String SCRATCH = "scratch";

  record Column(String name, String type, String value) {}

  /** The one row of the table "typed". Its values are those that the setters bind, or near them. */
  static final List<Column> TYPED =
      List.of(
          new Column("c_boolean", "boolean", "true"),
          new Column("c_tinyint", "tinyint", "7"),
          new Column("c_smallint", "smallint", "7"),
          new Column("c_int", "int", "7"),
          new Column("c_bigint", "bigint", "9007199254740993"),
          new Column("c_float", "float", "0.1"),
          new Column("c_double", "double", "0.1"),
          new Column("c_decimal", "decimal(10,2)", "0.10"),
          new Column("c_date", "date", "2020-01-02"),
          new Column("c_timestamp", "timestamp", "2020-01-02 03:04:05"),
          new Column("c_binary", "binary", "YWJj"),
          new Column("c_char", "char(5)", "abc"),
          new Column("c_varchar", "varchar(20)", "2020-01-02"),
          new Column("s_word", "string", "abc"),
          new Column("s_integer", "string", "007"),
          new Column("s_fraction", "string", "0.1"),
          new Column("s_date", "string", "2020-01-02"),
          new Column("s_compact_date", "string", "20200102"),
          new Column("s_timestamp", "string", "2020-01-02 03:04:05"));

  private Warehouse() {}

  static void create(Connection connection, boolean spark, Path folder)
      throws IOException, SQLException {
    String external = "create external table %s row format delimited location '%s'";
    String typed = "typed (" + join(column -> column.name + " " + column.type, ", ") + ")";
    Path days = Files.createDirectory(folder.resolve("days"));
    try (Statement statement = connection.createStatement()) {
      for (String sql :
          List.of(
              "create database " + SCRATCH,
              "create database swapxdb",
              "create table swapxdb.other (id int) stored as textfile",
              "create database " + DATABASE + " comment 'Compared'",
              "use " + DATABASE,
              external.formatted(typed, file(folder, "typed", join(Column::value, "\u0001"))),
              external.formatted("three (id int)", file(folder, "three", "1\n2\n3")),
              external.formatted("days (id int) partitioned by (day string)", days.toUri()),
              "alter table days add partition (day='2020-01-02') location '%s'"
                  .formatted(file(days, "first", "1")),
              "alter table days add partition (day='7') location '%s'"
                  .formatted(file(days, "second", "2")),
              "create table nested (a array<int> comment 'A list', m map<string,decimal(5,2)>,"
                  + " s struct<x:int,y:string>) comment 'Complex types' stored as orc",
              "create view a_view as select id from three",
              "create table parent (id int, code string%s) stored as orc"
                  .formatted(spark ? "" : ", constraint pk primary key (id, code) disable"),
              "create table child (id int, code string%s) stored as orc"
                  .formatted(
                      spark
                          ? ""
                          : ", constraint fk foreign key (id, code) references parent (id, code)"
                              + " disable"))) {
        statement.execute(sql);
      }
    }
  }

  private static String join(Function<Column, String> part, String separator) {
    return TYPED.stream().map(part).collect(Collectors.joining(separator));
  }

  private static String file(Path parent, String name, String rows) throws IOException {
    Path folder = Files.createDirectory(parent.resolve(name));
    Files.writeString(folder.resolve("rows.txt"), rows + "\n");
    return folder.toUri().toString();
  }
}
