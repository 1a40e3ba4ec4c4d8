package org.apache.hive.jdbc;

import com.gridsum.jdbc.bridge.NativeCatalog;
import com.gridsum.jdbc.bridge.ServerInfo;
import com.gridsum.jdbc.metadata.ListingMetaData;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A connection's metadata. It keeps no state, so any thread may use it. */
public class HiveDatabaseMetaData extends ListingMetaData {
  private final HiveConnection connection;

  HiveDatabaseMetaData(HiveConnection connection) {
    this.connection = connection;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public String getURL() throws SQLException {
    return connection.core.shownUrl();
  }

  @Override
  public String getUserName() throws SQLException {
    return connection.core.user();
  }

  @Override
  protected String text(ServerInfo fact) throws SQLException {
    return NativeCatalog.fact(connection.core, fact);
  }

  /** Each result has a statement of its own, through which the connection stops and closes it. */
  @Override
  protected ResultSet list(String method, String... arguments) throws SQLException {
    HiveStatement owner = (HiveStatement) connection.createStatement();
    try {
      return owner.list(method, arguments);
    } catch (SQLException e) {
      owner.dispose();
      throw e;
    }
  }
}
