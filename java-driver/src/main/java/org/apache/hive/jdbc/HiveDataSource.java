package org.apache.hive.jdbc;

import com.gridsum.jdbc.ClassPathCheck;
import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.SelfWrapper;
import com.gridsum.jdbc.bridge.DriverLog;
import java.io.PrintWriter;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;

/** A DataSource bean. Give it a URL, or else a server name, port and database. */
public class HiveDataSource implements DataSource, SelfWrapper, Serializable {
  private static final long serialVersionUID = 1;

  private final Properties properties = new Properties();
  private String url;
  private String serverName;
  private int portNumber;
  private String databaseName;
  private int loginTimeout;
  private transient PrintWriter logWriter;

  public HiveDataSource() {}

  @Override
  public Connection getConnection() throws SQLException {
    return connect(properties);
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    Properties own = new Properties();
    own.putAll(properties);
    set(own, "user", user);
    set(own, "password", password);
    return connect(own);
  }

  private Connection connect(Properties info) throws SQLException {
    ClassPathCheck.refuseMixedJars();
    return new HiveConnection(url == null ? urlOfParts() : url, info, loginTimeout);
  }

  private String urlOfParts() throws SQLException {
    if (serverName == null) {
      throw Errors.badArgument("The DataSource needs a url or a serverName");
    }
    String database = databaseName == null ? "" : databaseName;
    if ((serverName + database).matches("(?s).*[/;?#%].*")) {
      throw Errors.badArgument("serverName and databaseName are names; keys go in the url");
    }
    return "jdbc:hive2://"
        + serverName
        + (portNumber == 0 ? "" : ":" + portNumber)
        + "/"
        + database;
  }

  private static void set(Properties properties, String key, String value) {
    if (value == null) {
      properties.remove(key);
    } else {
      properties.setProperty(key, value);
    }
  }

  /** The URL exactly as it was set. */
  public String getUrl() {
    return url;
  }

  public void setUrl(String url) {
    this.url = url;
  }

  public String getServerName() {
    return serverName;
  }

  public void setServerName(String serverName) {
    this.serverName = serverName;
  }

  public int getPortNumber() {
    return portNumber;
  }

  public void setPortNumber(int portNumber) {
    this.portNumber = portNumber;
  }

  public String getDatabaseName() {
    return databaseName;
  }

  public void setDatabaseName(String databaseName) {
    this.databaseName = databaseName;
  }

  public String getUser() {
    return properties.getProperty("user");
  }

  public void setUser(String user) {
    setProperty("user", user);
  }

  public void setPassword(String password) {
    setProperty("password", password);
  }

  /** Any key that the driver takes in Properties. Null removes it. */
  public void setProperty(String key, String value) {
    set(properties, key, value);
  }

  /** Adds these to the keys already set. */
  public void setProperties(Properties more) {
    // Only the first sees defaults, and only the second values that are not strings.
    more.stringPropertyNames().forEach(key -> setProperty(key, more.getProperty(key)));
    properties.putAll(more);
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  @Override
  public void setLoginTimeout(int seconds) {
    loginTimeout = seconds;
  }

  /** The driver logs to {@link #getParentLogger}, not to this. */
  @Override
  public PrintWriter getLogWriter() {
    return logWriter;
  }

  @Override
  public void setLogWriter(PrintWriter logWriter) {
    this.logWriter = logWriter;
  }

  @Override
  public Logger getParentLogger() {
    return DriverLog.logger();
  }
}
