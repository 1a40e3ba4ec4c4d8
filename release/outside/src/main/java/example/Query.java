package example;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Prints what the server at the URL makes of six times seven. */
public final class Query {
  private Query() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(args[0]);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("select 6 * 7")) {
      while (rows.next()) {
        System.out.println(rows.getInt(1));
      }
    }
  }
}
