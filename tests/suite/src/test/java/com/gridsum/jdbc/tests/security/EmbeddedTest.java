package com.gridsum.jdbc.tests.security;

import static com.gridsum.jdbc.tests.Checks.NOT_CONNECTED;
import static com.gridsum.jdbc.tests.security.AuthenticationChecks.assertRefused;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.tests.DriverJar;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A URL with no host stands for Hive's server inside the application. */
class EmbeddedTest {
  @Test
  void withHivesJarsItRunsAsTheUrlConfiguresIt(@TempDir Path folder) throws Exception {
    String confs =
        String.join(
            ";",
            // A session may not set this one.
            "hive.query.max.length=1Mb",
            "hive.server2.enable.doAs=false",
            "hive.execution.engine=mr",
            "hive.metastore.warehouse.dir=" + folder.resolve("warehouse"),
            "hive.exec.scratchdir=" + folder.resolve("scratch"));
    ChildJvm.Exit exit =
        DriverJar.jvmFor(Program.class)
            .classPath(ChildJvm.jarsOf("hive-4.0"))
            .flags(
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "--add-opens=java.base/java.net=ALL-UNNAMED")
            // Some of Hive's threads find the metastore by the JVM's configuration alone.
            .flags(
                "-Djavax.jdo.option.ConnectionURL=jdbc:derby:memory:embedded;create=true",
                "-Ddatanucleus.schema.autoCreateAll=true",
                "-Dhive.metastore.schema.verification=false")
            .run("jdbc:hive2:///?" + confs + "#answer=42");

    assertTrue(exit.output().endsWith("42 in kept"), exit.stdout());
    assertTrue(Files.isDirectory(folder.resolve("warehouse/kept.db")));
  }

  @Test
  void withoutThemTheErrorSaysWhatIsMissing() {
    assertRefused(NOT_CONNECTED, "put hive-service on the class path", "jdbc:hive2://");
  }

  static final class Program {
    private Program() {}

    public static void main(String[] args) throws Exception {
      try (Connection connection = DriverManager.getConnection(args[0]);
          Statement statement = connection.createStatement()) {
        statement.execute("create database kept");
        statement.execute("use kept");
        ResultSet row = statement.executeQuery("select ${answer}, current_database()");
        row.next();
        System.out.println(row.getInt(1) + " in " + row.getString(2));
      }
    }
  }
}
