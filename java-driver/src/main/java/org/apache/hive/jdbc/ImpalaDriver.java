package org.apache.hive.jdbc;

/** The driver, under the name that programs written for Gridsum's GS-JDBC load. */
public class ImpalaDriver extends BaseDriver {
  static {
    register(new ImpalaDriver());
  }

  public ImpalaDriver() {}
}
