package com.gridsum.jdbc.tests;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Listings with the arguments that tools pass though JDBC does not define them, on any driver. */
public final class LooseListings {
  private LooseListings() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(args[0])) {
      of(connection.getMetaData(), args[1]).forEach(System.out::println);
    }
  }

  static List<String> of(DatabaseMetaData meta, String db) throws SQLException {
    String[] types = {"EXTERNAL_TABLE", "MANAGED_TABLE"};
    return List.of(
        names("database as catalog", meta.getTables(db, db, "%", null), 3),
        names("only a catalog", meta.getTables(db, null, "axxb", null), 3),
        names("columns in a catalog", meta.getColumns(db, db, "parent", "%"), 4),
        names("schemas in a catalog", meta.getSchemas(db, db), 1),
        names("keys in a catalog", meta.getPrimaryKeys(db, db, "parent"), 4),
        names("empty schema", meta.getTables(null, "", "axxb", null), 3),
        names("columns of an empty schema", meta.getColumns(null, "", "axxb", null), 4),
        names("star", meta.getTables(null, db, "ax*", null), 3),
        names("only a star", meta.getTables(null, db, "*", null), 3),
        names("star in a schema", meta.getSchemas(null, db.substring(0, 6) + "*"), 1),
        names("bar", meta.getTables(null, db, "parent|axxb", null), 3),
        names("columns of either", meta.getColumns(null, db, "parent|axxb", "a|code"), 4),
        names("dot", meta.getTables(null, db, "par.nt", null), 3),
        names("dot and star", meta.getColumns(null, db, "axxb", "p.*"), 4),
        names("the metastore's types", meta.getTables(null, db, "axxb", types), 3));
  }

  private static String names(String title, ResultSet listing, int column) throws SQLException {
    try (listing) {
      Set<String> names = new TreeSet<>();
      while (listing.next()) {
        names.add(listing.getString(column));
      }
      return title + ": " + names;
    }
  }
}
