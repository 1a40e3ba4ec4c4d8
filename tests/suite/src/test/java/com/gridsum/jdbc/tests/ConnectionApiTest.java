package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.apache.hive.jdbc.HiveConnection;
import org.apache.hive.jdbc.HiveDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A connection's attributes and transactions, and the DataSource, on a real Hive. */
class ConnectionApiTest {
  private Proxy proxy;
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void connect() throws SQLException {
    proxy = Proxy.to(HiveServer.shared().port());
    connection = DriverManager.getConnection(proxy.url() + ";password=hush-hush");
    statement = connection.createStatement();
    proxy.resetRecord();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
    proxy.close();
  }

  @Test
  void whatPoolsAskOfEveryConnectionCostsNoCall() throws SQLException {
    connection.setReadOnly(true);
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    connection.setCatalog("ignored");
    connection.setAutoCommit(false);
    connection.commit();
    connection.rollback();
    assertTrue(connection.isReadOnly());
    assertFalse(connection.getAutoCommit());
    assertEquals(Connection.TRANSACTION_NONE, connection.getTransactionIsolation());
    assertEquals("", connection.getCatalog());
    assertEquals("default", connection.getSchema());
    assertEquals(List.of(), proxy.calls());
  }

  @Test
  void theSchemaFollowsTheServer() throws SQLException {
    statement.execute("create database if not exists `select`");
    connection.setSchema("SELECT");
    assertEquals("select", connection.getSchema());
    assertThrows(SQLException.class, () -> connection.setSchema("x`; drop database `select"));
    assertEquals("select", connection.getSchema());
    statement.execute("set hivevar:db=default");
    statement.execute("use ${db}");
    assertEquals("default", connection.getSchema());
    statement.execute("drop database `select`");
  }

  @Test
  void aRollbackAfterAWriteSaysOnceThatTheWriteStands() throws SQLException {
    connection.setAutoCommit(false);
    statement.execute("create temporary table stands (v int)");
    SQLException late = assertThrows(SQLException.class, connection::rollback);
    assertEquals("25000", late.getSQLState());
    assertTrue(late.getMessage().contains("the write stands"));
    connection.rollback();

    statement.execute("select * from stands");
    assertThrows(SQLException.class, () -> statement.execute("insert into missing values (1)"));
    connection.rollback();

    statement.execute("drop table stands");
    connection.commit();
    connection.rollback();
  }

  @Test
  void clientInfoReachesTheServer() throws SQLException {
    connection.setClientInfo("ApplicationName", "nightly");
    assertEquals(List.of("SetClientInfo"), proxy.calls());
    assertEquals("nightly", connection.getClientInfo("ApplicationName"));
    connection.setClientInfo("ApplicationName", null);
    assertNull(connection.getClientInfo("ApplicationName"));
  }

  @Test
  void aConnectionUnwrapsToHivesClass() throws SQLException {
    assertSame(connection, connection.unwrap(HiveConnection.class));
    assertFalse(connection.isWrapperFor(Statement.class));
    assertTrue(connection.unwrap(HiveConnection.class).getConnectedUrl().endsWith(";password=***"));
  }

  @Test
  void aPreparedCursorThatCannotBeHadIsWeakenedWithAWarning() throws SQLException {
    Statement weakened =
        connection.prepareStatement(
            "select 1", ResultSet.TYPE_SCROLL_SENSITIVE, ResultSet.CONCUR_UPDATABLE);
    assertEquals(ResultSet.TYPE_SCROLL_INSENSITIVE, weakened.getResultSetType());
    assertNotNull(connection.getWarnings());
  }

  @Test
  void aDataSourceConnectsFromItsBeanProperties() throws SQLException {
    HiveDataSource source = new HiveDataSource();
    assertThrows(SQLException.class, source::getConnection);
    source.setServerName("127.0.0.1");
    source.setPortNumber(proxy.port());
    source.setUser("bean");
    source.setProperty("hivevar:v", "7");
    assertEquals("bean7", userAndVariable(source.getConnection()));
    source.setUrl(proxy.url());
    assertEquals("other7", userAndVariable(source.getConnection("other", "")));
    Properties defaults = new Properties();
    defaults.setProperty("hivevar:v", "8");
    source.setProperties(new Properties(defaults));
    assertEquals("bean8", userAndVariable(source.getConnection()));
  }

  private static String userAndVariable(Connection opened) throws SQLException {
    try (opened) {
      ResultSet row =
          opened.createStatement().executeQuery("select concat(logged_in_user(), '${v}')");
      assertTrue(row.next());
      return row.getString(1);
    }
  }
}
