package com.cloudera.impala.jdbc41;

import org.apache.hive.jdbc.BaseDriver;

/** The driver, under the name that programs written for Cloudera's older Impala driver load. */
public class Driver extends BaseDriver {
  static {
    register(new Driver());
  }

  public Driver() {}
}
