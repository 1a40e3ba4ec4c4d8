package com.gridsum.jdbc.tests.impala;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.apache.hive.jdbc.HiveDataSource;

/** The ways in which a program reaches the driver. */
enum EntryPoint {
  STATEMENT,
  PREPARED_STATEMENT,
  DATA_SOURCE;

  Connection connect(String url, Properties properties) throws SQLException {
    if (this != DATA_SOURCE) {
      return DriverManager.getConnection(url, properties);
    }
    HiveDataSource source = new HiveDataSource();
    source.setUrl(url);
    source.setProperties(properties);
    return source.getConnection();
  }

  Statement statementFor(Connection connection, String sql) throws SQLException {
    return this == PREPARED_STATEMENT
        ? connection.prepareStatement(sql)
        : connection.createStatement();
  }
}
