package org.apache.kyuubi.jdbc;

/** The older name of {@link KyuubiHiveDriver}. */
public class KyuubiDriver extends KyuubiHiveDriver {
  public KyuubiDriver() {}
}
