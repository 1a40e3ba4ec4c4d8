package com.gridsum.jdbc.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Jdks;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other ways in which applications come by the driver. */
class LoadingTest {
  private final ScriptedServer server = ScriptedServer.start(new HiveHandler());

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void itWorksFromTheModulePath() throws Exception {
    ChildJvm jvm =
        ChildJvm.of(OneRow.class)
            .flags("--module-path=" + DriverJar.path(), "--add-modules=com.gridsum.jdbc");
    assertEquals("1", jvm.run(server.url()).output().strip());
  }

  @Test
  void twentyJvmsStartingTogetherLeaveNoFile(@TempDir Path temp) throws Exception {
    List<Background<String>> all = new ArrayList<>();
    while (all.size() < 20) {
      ChildJvm jvm = DriverJar.jvmFor(OneRow.class).flags("-Djava.io.tmpdir=" + temp, "-Xmx32m");
      all.add(Background.start(() -> jvm.run(server.url()).output().strip()));
    }
    for (Background<String> one : all) {
      assertEquals("1", one.result());
    }
    assertEquals(List.of(), List.of(temp.toFile().list()));
  }

  @Test
  void aClassThatConfiguresLoggingMayConnectWhileItIsInitialised() throws Exception {
    ChildJvm jvm =
        DriverJar.jvmFor(EarlyBird.class)
            .flags(
                "-Durl=" + server.url(),
                "-Djava.util.logging.config.class=" + EarlyBird.Logging.class.getName());
    assertEquals("1", jvm.run().output());
  }

  @Test
  void theSweepOfOldCopiesTakesOnlyTheDriversOwn(@TempDir Path temp) throws Exception {
    List<String> kept = List.of("gs-jdbc-cafe", "gs-jdbc-native");
    for (String name : List.of(kept.get(0), kept.get(1), "gs-jdbc-8123456789abcdef")) {
      Path folder = Files.createDirectory(temp.resolve(name));
      Files.createFile(folder.resolve("library"));
      assertTrue(folder.toFile().setLastModified(0));
    }
    Files.createSymbolicLink(temp.resolve("gs-jdbc-9123456789abcdef"), temp.resolve(kept.get(1)));
    Method sweep =
        Class.forName("com.gridsum.jdbc.bridge.Library")
            .getDeclaredMethod("deleteLeftovers", File.class, String.class);
    sweep.setAccessible(true);
    sweep.invoke(null, temp.toFile(), "library");
    kept.forEach(name -> assertTrue(Files.exists(temp.resolve(name + "/library")), name));
    assertTrue(Files.notExists(temp.resolve("gs-jdbc-8123456789abcdef")));
  }

  @Test
  void twoClassLoadersUseItAtOnce() throws Exception {
    ChildJvm.Exit exit =
        ChildJvm.of(TwoApplications.class).run(server.url(), DriverJar.path().toString());
    assertEquals(List.of("distinct true", "1", "1", "1"), exit.output().lines().toList());
  }

  /** Moving to a package of the same length keeps class files valid, with no library's help. */
  @ParameterizedTest
  @ValueSource(strings = {"com/gridsum", "application"})
  void itWorksFromAFatJarInItsOwnPackageOrAnother(String target, @TempDir Path folder)
      throws Exception {
    UnaryOperator<String> move =
        text ->
            text.replace("com/gridsum", target).replace("com.gridsum", target.replace('/', '.'));
    String main = OneRow.class.getName().replace('.', '/') + ".class";
    Path fat = folder.resolve("fat.jar");
    try (ZipFile driver = new ZipFile(DriverJar.path().toFile());
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(fat))) {
      for (ZipEntry entry : driver.stream().toList()) {
        pack(entry.getName(), driver.getInputStream(entry).readAllBytes(), move, out);
      }
      pack(main, Files.readAllBytes(ChildJvm.locationOf(OneRow.class).resolve(main)), move, out);
    }
    ChildJvm jvm = ChildJvm.named(move.apply(OneRow.class.getName())).classPath(fat);
    assertEquals("1", jvm.run(server.url()).output());
  }

  private static void pack(
      String name, byte[] bytes, UnaryOperator<String> move, ZipOutputStream out) throws Exception {
    out.putNextEntry(new ZipEntry(move.apply(name)));
    out.write(
        name.endsWith(".class")
            ? move.apply(new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1)
            : bytes);
  }

  /** Not every system lets a user mount, even in a namespace of the test's own. */
  @Tag("full")
  @ParameterizedTest
  @ValueSource(strings = {"noexec", "ro"})
  void aTempFolderMountedSoIsPassedOver(String option, @TempDir Path home) throws Exception {
    Path temp = Files.createDirectory(home.resolve("temp"));
    String script =
        """
        #!/bin/sh
        exec unshare --map-root-user --mount sh -c \\
          'mount -t tmpfs -o %s none "$0" && exec "$@"' '%s' '%s' "$@"
        """;
    Path java =
        Files.writeString(home.resolve("java"), script.formatted(option, temp, ChildJvm.JAVA));
    assertTrue(java.toFile().setExecutable(true));
    ChildJvm jvm =
        DriverJar.jvmFor(OneRow.class)
            .java(java.toString())
            .flags("-Djava.io.tmpdir=" + temp, "-Duser.home=" + home);
    assertEquals("1", jvm.run(server.url()).output());

    String refusal = jvm.flags("-Dgs.jdbc.library.folder=" + temp).run(server.url()).stderr();
    assertTrue(refusal.contains("a folder that may be written to and executed from"), refusal);
  }

  @Tag("full")
  @Test
  void java8And25LoadItWithoutAWarning() throws Exception {
    String jar = DriverJar.path().toString();
    String check = "com.gridsum.jdbc.cli.Main";
    for (ChildJvm jvm :
        List.of(
            ChildJvm.named(check).classPath(DriverJar.path()).java(Jdks.java8()),
            DriverJar.jvmFor(OneRow.class)
                .java(Jdks.java25())
                .flags("--enable-native-access=ALL-UNNAMED"),
            ChildJvm.of(OneRow.class)
                .java(Jdks.java25())
                .flags("--module-path=" + jar, "--add-modules=com.gridsum.jdbc")
                .flags("--enable-native-access=com.gridsum.jdbc"))) {
      ChildJvm.Exit exit = jvm.run(server.url(), "select 1");
      assertEquals("", exit.stderr());
      assertTrue(exit.output().matches("(?s)1|.*\\| 1 +\\|.*"), exit.output());
    }
  }

  /** The second goes on after the first has ended. */
  static final class TwoApplications {
    private TwoApplications() {}

    public static void main(String[] args) throws Exception {
      Connection first = connect(args[0], args[1]);
      Connection second = connect(args[0], args[1]);
      System.out.println("distinct " + (first.getClass() != second.getClass()));
      OneRow.print(first);
      OneRow.print(second);
      first.close();
      OneRow.print(second);
    }

    private static Connection connect(String url, String jar) throws Exception {
      URL[] path = {Path.of(jar).toUri().toURL()};
      ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
      Class<?> driver = loader.loadClass("org.apache.hive.jdbc.HiveDriver");
      return ((Driver) driver.getConstructor().newInstance()).connect(url, new Properties());
    }
  }

  static final class EarlyBird {
    static final Connection CONNECTION = connect();

    private EarlyBird() {}

    private static Connection connect() {
      try {
        return DriverManager.getConnection(System.getProperty("url"));
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    public static void main(String[] args) throws SQLException {
      OneRow.print(CONNECTION);
    }

    public static final class Logging {
      public Logging() {
        System.setProperty("connected", String.valueOf(CONNECTION != null));
      }
    }
  }

  /** It names no driver class, and leaves its connection open. */
  static final class OneRow {
    private OneRow() {}

    public static void main(String[] args) throws SQLException {
      print(DriverManager.getConnection(args[0]));
    }

    static void print(Connection connection) throws SQLException {
      ResultSet rows = connection.createStatement().executeQuery("select 1");
      while (rows.next()) {
        System.out.println(rows.getInt(1));
      }
    }
  }
}
