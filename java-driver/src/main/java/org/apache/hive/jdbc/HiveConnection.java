package org.apache.hive.jdbc;

import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.Warnings;
import com.gridsum.jdbc.base.BaseConnection;
import com.gridsum.jdbc.bridge.NativeConnection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;

/** A connection. Any thread may use it, and close or abort it while others do. */
public class HiveConnection extends BaseConnection {
  final NativeConnection core;
  private final String shownUrl;
  private final Warnings warnings = new Warnings();

  /** Weak, so that an abandoned statement is reclaimed. It also guards closing. */
  private final Set<HiveStatement> statements = Collections.newSetFromMap(new WeakHashMap<>());

  private volatile boolean closed;

  public HiveConnection(String url, Properties info) throws SQLException {
    this(url, info, DriverManager.getLoginTimeout());
  }

  HiveConnection(String url, Properties info, int loginSeconds) throws SQLException {
    core = new NativeConnection(url, info);
    try {
      core.open(loginSeconds);
    } catch (SQLException e) {
      core.discard();
      throw e;
    }
    shownUrl = core.shownUrl();
  }

  private NativeConnection open() throws SQLException {
    checkOpen();
    return core;
  }

  @Override
  protected Statement newStatement(int resultSetType) throws SQLException {
    return track(new HiveStatement(this, resultSetType));
  }

  @Override
  protected PreparedStatement newPrepared(String sql, int resultSetType) throws SQLException {
    return track(new HivePreparedStatement(this, sql, resultSetType));
  }

  private <T extends HiveStatement> T track(T statement) throws SQLException {
    synchronized (statements) {
      checkOpen();
      statements.add(statement);
    }
    return statement;
  }

  void forget(HiveStatement statement) {
    synchronized (statements) {
      statements.remove(statement);
    }
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    checkOpen();
    return new HiveDatabaseMetaData(this);
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    return open().nativeSql(sql);
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    open().setSchema(schema);
  }

  @Override
  public String getSchema() throws SQLException {
    return open().schema();
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    open().setCatalog(catalog);
  }

  @Override
  public String getCatalog() throws SQLException {
    return open().catalog();
  }

  @Override
  public void setClientInfo(String name, String value) throws SQLClientInfoException {
    try {
      Properties info = getClientInfo();
      if (name == null) {
        throw Errors.badArgument("The name of a client property cannot be null");
      } else if (value == null) {
        info.remove(name);
      } else {
        info.setProperty(name, value);
      }
      core.setClientInfo(info);
    } catch (SQLException e) {
      throw notSet(e);
    }
  }

  @Override
  public void setClientInfo(Properties properties) throws SQLClientInfoException {
    try {
      open().setClientInfo(properties);
    } catch (SQLException e) {
      throw notSet(e);
    }
  }

  private static SQLClientInfoException notSet(SQLException e) {
    return new SQLClientInfoException(e.getMessage(), e.getSQLState(), Collections.emptyMap(), e);
  }

  @Override
  public String getClientInfo(String name) throws SQLException {
    Properties info = getClientInfo();
    return name == null ? null : info.getProperty(name);
  }

  @Override
  public Properties getClientInfo() throws SQLException {
    return open().clientInfo();
  }

  /** The URL, with its secrets hidden. */
  public String getConnectedUrl() {
    return shownUrl;
  }

  public String getDelegationToken(String owner, String renewer) throws SQLException {
    return open().delegationToken(owner, renewer);
  }

  public void renewDelegationToken(String token) throws SQLException {
    open().updateToken(token, true);
  }

  public void cancelDelegationToken(String token) throws SQLException {
    open().updateToken(token, false);
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    open().setAutoCommit(autoCommit);
    if (!autoCommit) {
      warn("Auto-commit is off, but the server still commits each statement at once");
    }
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return open().autoCommit();
  }

  @Override
  public void commit() throws SQLException {
    open().commit();
  }

  @Override
  public void rollback() throws SQLException {
    open().rollback();
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    if (seconds < 0) {
      throw Errors.badArgument("The timeout must not be negative, but is " + seconds);
    }
    try {
      return open().isValid(seconds);
    } catch (SQLException e) {
      return false;
    }
  }

  /** The executor is not needed, since the timeout takes no thread. */
  @Override
  public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
    if (milliseconds < 0) {
      throw Errors.badArgument("The timeout must not be negative, but is " + milliseconds);
    }
    open().setNetworkTimeout(milliseconds);
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    return open().networkTimeout();
  }

  @Override
  protected void warn(String text) {
    warnings.add(Collections.singletonList(text));
  }

  @Override
  public SQLWarning getWarnings() throws SQLException {
    collectWarnings();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    collectWarnings();
    warnings.clear();
  }

  /** Programs read and clear warnings while they clean up, also after the close. */
  private void collectWarnings() throws SQLException {
    if (!isClosed()) {
      warnings.add(core.takeWarnings());
    }
  }

  @Override
  public void close() throws SQLException {
    if (closeStatements()) {
      core.close();
    }
  }

  /** The executor is not needed, since nothing here waits. */
  @Override
  public void abort(Executor executor) throws SQLException {
    closeStatements();
    core.abort();
  }

  /** Marks the connection closed; false if it already was. */
  private boolean closeStatements() {
    List<HiveStatement> open;
    synchronized (statements) {
      if (closed) {
        return false;
      }
      closed = true;
      open = new ArrayList<>(statements);
    }
    for (HiveStatement statement : open) {
      statement.dispose();
    }
    return true;
  }

  @Override
  public boolean isClosed() {
    return closed || core.isClosed();
  }
}
