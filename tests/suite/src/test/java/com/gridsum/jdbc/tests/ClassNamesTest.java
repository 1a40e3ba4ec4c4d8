package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import com.gridsum.jdbc.fixtures.HiveServer;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.apache.hive.jdbc.HiveQueryResultSet;
import org.apache.hive.jdbc.HiveResultSetMetaData;
import org.apache.kyuubi.jdbc.KyuubiHiveDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The other drivers' class names, which programs hard-code. */
class ClassNamesTest {
  static final List<String> DRIVERS =
      List.of(
          "org.apache.hive.jdbc.HiveDriver",
          "org.apache.hive.jdbc.ImpalaDriver",
          "org.apache.kyuubi.jdbc.KyuubiHiveDriver",
          "org.apache.kyuubi.jdbc.KyuubiDriver",
          "com.cloudera.impala.jdbc.Driver",
          "com.cloudera.impala.jdbc41.Driver",
          "com.cloudera.hive.jdbc.HS2Driver",
          "com.cloudera.hive.jdbc41.HS2Driver");

  @ParameterizedTest
  @FieldSource("DRIVERS")
  void eachNameConnectsAndOnlyOneDriverRegisters(String first) throws Exception {
    String output =
        DriverJar.jvmFor(Program.class)
            .run(HiveServer.shared().url(), first, String.join(",", DRIVERS))
            .output();
    assertEquals("direct true, managed true, registered 1", output);
  }

  @Test
  void kyuubisNameReadsUrlsAsKyuubisDriverDoes() throws SQLException {
    String url = HiveServer.shared().url();
    Driver driver = new KyuubiHiveDriver();
    try (Connection connection = driver.connect(url, new Properties())) {
      assertEquals(url.replace(":hive2:", ":kyuubi:"), connection.getMetaData().getURL());
    }
    assertNull(driver.connect("jdbc:other:jdbc:hive2://", new Properties()));
  }

  @Test
  void resultsAndTheirMetadataCastToApachesClasses() throws SQLException {
    try (Connection connection = DriverManager.getConnection(HiveServer.shared().url());
        PreparedStatement query = connection.prepareStatement("select 1")) {
      assertInstanceOf(HiveResultSetMetaData.class, query.getMetaData());
      for (ResultSet rows : List.of(query.executeQuery(), connection.getMetaData().getSchemas())) {
        assertSame(rows, rows.unwrap(HiveQueryResultSet.class));
        assertInstanceOf(HiveResultSetMetaData.class, rows.getMetaData());
      }
    }
  }

  static final class Program {
    private Program() {}

    public static void main(String[] args) throws Exception {
      Driver first = Class.forName(args[1]).asSubclass(Driver.class).getConstructor().newInstance();
      for (String name : args[2].split(",", -1)) {
        Class.forName(name);
      }
      try (Connection direct = first.connect(args[0], new Properties());
          Connection managed = DriverManager.getConnection(args[0])) {
        System.out.printf(
            "direct %s, managed %s, registered %d",
            direct.isValid(30), managed.isValid(30), DriverManager.drivers().count());
      }
    }
  }
}
