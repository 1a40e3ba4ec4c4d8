package org.apache.hive.jdbc;

import com.gridsum.jdbc.ClassPathCheck;
import com.gridsum.jdbc.Errors;
import com.gridsum.jdbc.Version;
import com.gridsum.jdbc.bridge.DriverLog;
import com.gridsum.jdbc.bridge.NativeConnection;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverAction;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;

/** The one driver behind every class name. The server decides the dialect, never the class. */
public abstract class BaseDriver implements Driver {
  private static final String[] PREFIXES = {"jdbc:hive2://", "jdbc:impala://", "jdbc:kyuubi://"};
  private static final AtomicBoolean REGISTERED = new AtomicBoolean();

  protected BaseDriver() {}

  /**
   * Only one instance is registered at a time. DriverManager would try a second one after each
   * failure, which doubles every timeout and sends a wrong password twice.
   */
  protected static void register(BaseDriver driver) {
    if (REGISTERED.getAndSet(true)) {
      return;
    }
    try {
      DriverManager.registerDriver(driver, new Deregistration());
    } catch (SQLException e) {
      throw new IllegalStateException("DriverManager refused the driver", e);
    }
  }

  /** Answers without the native library, since DriverManager asks about every other URL too. */
  @Override
  public boolean acceptsURL(String url) throws SQLException {
    if (url == null) {
      throw Errors.badArgument("The URL is null");
    }
    String trimmed = url.replace('\ufeff', ' ').trim();
    for (String prefix : PREFIXES) {
      if (trimmed.regionMatches(true, 0, prefix, 0, prefix.length())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Connection connect(String url, Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    ClassPathCheck.refuseMixedJars();
    return new HiveConnection(url, info);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) throws SQLException {
    return NativeConnection.propertyInfo(url, info);
  }

  @Override
  public int getMajorVersion() {
    return Version.major();
  }

  @Override
  public int getMinorVersion() {
    return Version.minor();
  }

  /** The servers do not have SQL-92's entry level. */
  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return DriverLog.logger();
  }

  private static final class Deregistration implements DriverAction {
    @Override
    public void deregister() {
      REGISTERED.set(false);
    }
  }
}
