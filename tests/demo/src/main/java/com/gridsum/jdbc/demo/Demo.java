package com.gridsum.jdbc.demo;

import com.gridsum.jdbc.fixtures.HiveServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/** Runs a few statements on a real HiveServer2, kills it, and goes on with a second one. */
public final class Demo {
  private static final List<String> STATEMENTS =
      List.of(
          "create table orders (id int, city string, amount decimal(10,2), placed date)",
          """
          insert into orders values
            (1, 'Beijing', 120.50, date '2024-03-01'),
            (2, 'Beijing', 79.50, date '2024-03-02'),
            (3, 'Lisbon', 310.00, date '2024-03-02'),
            (4, 'Lisbon', 45.25, date '2024-03-05'),
            (5, 'Nairobi', 18.99, date '2024-03-07')\
          """,
          "show tables",
          "describe orders",
          "select avg(amount) as average from orders",
          "select city, count(*) as orders, avg(amount) as average from orders group by city");

  private Demo() {}

  public static void main(String[] args) throws ClassNotFoundException, SQLException {
    System.out.println("Starting two HiveServer2 4.0.1 on loopback...");
    try (HiveServer primary = HiveServer.start(Map.of());
        HiveServer backup = HiveServer.start(Map.of())) {
      Class.forName("org.apache.hive.jdbc.HiveDriver");
      String url = primary.url() + ";BACK_UP=127.0.0.1:" + backup.port();
      try (Connection connection = DriverManager.getConnection(url, "demo", "");
          Statement statement = connection.createStatement()) {
        System.out.println("Connected to " + url);
        for (String sql : STATEMENTS) {
          run(statement, sql);
        }
        run(statement, "set hivevar:greeting=still here");
        System.out.println("\nKilling the first server.");
        primary.kill();
        run(statement, "select '${greeting}' as greeting");
        System.out.println("Warning: " + statement.getWarnings().getMessage());
      }
    }
    System.out.println("\nStopped the servers.");
  }

  private static void run(Statement statement, String sql) throws SQLException {
    System.out.println("\n> " + sql);
    if (statement.execute(sql)) {
      try (ResultSet rows = statement.getResultSet()) {
        System.out.println(TextTable.of(rows));
      }
    } else {
      System.out.println(statement.getUpdateCount() + " rows affected");
    }
  }
}
