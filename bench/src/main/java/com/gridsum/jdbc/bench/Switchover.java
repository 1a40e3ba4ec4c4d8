package com.gridsum.jdbc.bench;

import com.gridsum.jdbc.fixtures.HiveServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/** From a killed primary to the first row from the backup. Apache's driver has no such thing. */
final class Switchover {
  static final String NAME = "failover";

  private static final String QUERY = "select shout('${greeting}')";
  private static final List<String> STATE =
      List.of(
          "use default",
          "set hivevar:greeting=hello",
          "create temporary function shout as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'");

  private Switchover() {}

  static String measure(int backupPort) throws SQLException {
    // A server's first session loads its classes, and a backup in service has had one.
    try (Connection warming = DriverManager.getConnection("jdbc:hive2://127.0.0.1:" + backupPort)) {
      query(withState(warming));
    }
    try (HiveServer primary = HiveServer.start(Map.of());
        Connection connection =
            DriverManager.getConnection(primary.url() + ";BACK_UP=127.0.0.1:" + backupPort)) {
      Statement statement = withState(connection);
      query(statement);
      long start = System.nanoTime();
      primary.kill();
      query(statement);
      return "From killing a real Hive to the first row from its backup, with a database, a variable and a function carried over: %d ms."
          .formatted((System.nanoTime() - start) / 1_000_000);
    }
  }

  private static Statement withState(Connection connection) throws SQLException {
    Statement statement = connection.createStatement();
    for (String sql : STATE) {
      statement.execute(sql);
    }
    return statement;
  }

  private static void query(Statement statement) throws SQLException {
    ResultSet row = statement.executeQuery(QUERY);
    if (!row.next() || !row.getString(1).equals("HELLO")) {
      throw new AssertionError("The session's state is missing");
    }
  }
}
