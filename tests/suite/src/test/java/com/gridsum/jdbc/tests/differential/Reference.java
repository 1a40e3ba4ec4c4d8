package com.gridsum.jdbc.tests.differential;

import java.nio.file.Path;

/** A driver that this one replaces. The build copies its jar to the tests' working folder. */
enum Reference {
  APACHE("Apache", "org.apache.hive.jdbc.HiveDriver", "hive-jdbc-standalone.jar"),
  KYUUBI("Kyuubi", "org.apache.kyuubi.jdbc.KyuubiHiveDriver", "kyuubi-hive-jdbc-shaded.jar");

  /** As docs/moving.md and differences.txt name it. */
  final String title;

  final String driverClass;
  private final String jar;

  Reference(String title, String driverClass, String jar) {
    this.title = title;
    this.driverClass = driverClass;
    this.jar = jar;
  }

  Path jar() {
    return Path.of(jar).toAbsolutePath();
  }
}
