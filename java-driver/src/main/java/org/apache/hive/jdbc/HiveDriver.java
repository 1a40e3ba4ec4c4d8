package org.apache.hive.jdbc;

/** The driver, under the name that programs written for Apache's driver load. */
public class HiveDriver extends BaseDriver {
  static {
    register(new HiveDriver());
  }

  public HiveDriver() {}
}
