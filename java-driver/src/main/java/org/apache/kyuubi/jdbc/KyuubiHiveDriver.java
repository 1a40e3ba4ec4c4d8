package org.apache.kyuubi.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.hive.jdbc.BaseDriver;

/** The driver, under the name that programs written for Kyuubi's driver load. */
public class KyuubiHiveDriver extends BaseDriver {
  static {
    register(new KyuubiHiveDriver());
  }

  public KyuubiHiveDriver() {}

  /** Kyuubi's driver reads both prefixes alike, with its own default port and unit of time. */
  @Override
  public Connection connect(String url, Properties info) throws SQLException {
    return acceptsURL(url)
        ? super.connect(url.replaceFirst("(?i)^(\\W*jdbc:)hive2:", "$1kyuubi:"), info)
        : null;
  }
}
