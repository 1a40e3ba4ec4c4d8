package com.gridsum.jdbc;

import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;

/** Notices when another jar's classes of the same names come ahead of ours. */
public final class ClassPathCheck {
  private static final String[] SHARED_NAMES = {
    "org.apache.hive.jdbc.HiveConnection",
    "org.apache.hive.jdbc.HiveStatement",
    "org.apache.hive.jdbc.HiveBaseResultSet",
    "org.apache.hive.jdbc.HiveQueryResultSet",
    "org.apache.hive.jdbc.HiveResultSetMetaData"
  };

  private ClassPathCheck() {}

  public static void refuseMixedJars() throws SQLException {
    ClassLoader loader = ClassPathCheck.class.getClassLoader();
    for (String name : SHARED_NAMES) {
      if (!isOurs(name, loader)) {
        throw new SQLNonTransientConnectionException(
            "GS-JDBC's classes are mixed with another driver's: "
                + name
                + " comes from "
                + ClassPathCheck.class.getResource("/" + name.replace('.', '/') + ".class")
                + ". Remove that jar, or put GS-JDBC's ahead of it on the class path"
                + " (in Spark, with extraClassPath)",
            "08001");
      }
    }
  }

  private static boolean isOurs(String name, ClassLoader loader) {
    try {
      return SelfWrapper.class.isAssignableFrom(Class.forName(name, false, loader));
    } catch (ClassNotFoundException | LinkageError foreign) {
      return false;
    }
  }
}
