package com.cloudera.hive.jdbc;

import org.apache.hive.jdbc.BaseDriver;

/** The driver, under the name that programs written for Cloudera's Hive driver load. */
public class HS2Driver extends BaseDriver {
  static {
    register(new HS2Driver());
  }

  public HS2Driver() {}
}
