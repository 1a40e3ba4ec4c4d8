package com.gridsum.jdbc.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar, and the library in it, as a fresh JVM meets them. */
class NativeLibraryTest {
  private final ScriptedServer server = ScriptedServer.start(new HiveHandler());

  @TempDir Path folder;

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void theJarHoldsOnlyTheDriverInJava8Bytecode() throws Exception {
    try (JarFile jar = new JarFile(DriverJar.path().toFile())) {
      List<JarEntry> classes =
          jar.stream().filter(entry -> entry.getName().endsWith(".class")).toList();
      assertFalse(classes.isEmpty());
      for (JarEntry entry : classes) {
        assertTrue(
            entry
                .getName()
                .matches(
                    "(com/gridsum/(jdbc|impala)|org/apache/(hive|kyuubi)/jdbc|com/cloudera)/.*"),
            entry.getName());
        assertEquals(
            52,
            ByteBuffer.wrap(jar.getInputStream(entry).readNBytes(8)).getShort(6),
            entry.getName());
      }
      InputStream services = jar.getInputStream(jar.getEntry("META-INF/services/java.sql.Driver"));
      assertEquals(
          "org.apache.hive.jdbc.HiveDriver", new String(services.readAllBytes(), UTF_8).strip());
      assertNull(jar.getManifest().getMainAttributes().getValue("Class-Path"));
    }
  }

  @Test
  void theLibraryIsLoadedAtTheFirstConnectionAndAFailureCanBeMended() throws Exception {
    String output =
        DriverJar.jvmFor(MendsItsFolder.class)
            .run(server.url(), folder.resolve("later").toString())
            .output();
    assertEquals(
        List.of("accepted", "08001 true", "valid true", "files 0"), output.lines().toList());
  }

  static final class MendsItsFolder {
    private MendsItsFolder() {}

    public static void main(String[] args) throws Exception {
      System.setProperty("gs.jdbc.library.folder", args[1]);
      Class.forName("org.apache.hive.jdbc.ImpalaDriver");
      System.out.println(
          DriverManager.getDriver(args[0]).acceptsURL(args[0]) ? "accepted" : "refused");
      try {
        DriverManager.getConnection(args[0]).close();
      } catch (SQLException e) {
        System.out.println(
            e.getSQLState() + " " + e.getMessage().contains("gs.jdbc.library.folder"));
      }
      Path folder = Files.createDirectory(Path.of(args[1]));
      try (Connection connection = DriverManager.getConnection(args[0]);
          Stream<Path> files = Files.list(folder)) {
        System.out.println("valid " + connection.isValid(0));
        System.out.println("files " + files.count());
      }
    }
  }

  @Test
  void anUnusableTempFolderIsPassedOverAndAnOpenConnectionLetsTheJvmExit() throws Exception {
    ChildJvm jvm =
        DriverJar.jvmFor(LeavesAllOpen.class)
            .flags(
                "-Djava.io.tmpdir=" + folder.resolve("absent"),
                "-Duser.home=" + folder,
                "-Xcheck:jni");
    assertEquals("true", jvm.run(server.url()).output());
  }

  @Test
  void onAPlatformThatTheJarLacksTheErrorNamesItAndTheRemedy() throws Exception {
    ChildJvm jvm =
        DriverJar.jvmFor(LeavesAllOpen.class).flags("-Dos.name=Linux", "-Dos.arch=ppc64le");
    String error = jvm.run(server.url()).stderr();
    for (String part : List.of("for linux-ppc64le", "mvn package", "gs.jdbc.library.file")) {
      assertTrue(error.contains(part), error);
    }
  }

  @Test
  void theJarHoldsTheLicencesOfTheCratesInTheLibrary() throws Exception {
    try (JarFile jar = new JarFile(DriverJar.path().toFile())) {
      InputStream notices = jar.getInputStream(jar.getEntry("META-INF/THIRD-PARTY.txt"));
      String text = new String(notices.readAllBytes(), UTF_8);
      for (String part : List.of("= ring v", "= thrift v", "Tokio Contributors")) {
        assertTrue(text.contains(part), part);
      }
    }
  }

  @Test
  void aPropertyCanNameAReadyLibrary() throws Exception {
    Path library = folder.resolve(System.mapLibraryName("ready"));
    try (JarFile jar = new JarFile(DriverJar.path().toFile())) {
      String name = System.mapLibraryName("gs_hive_jdbc");
      JarEntry packed =
          jar.stream().filter(entry -> entry.getName().endsWith(name)).findAny().orElseThrow();
      Files.copy(jar.getInputStream(packed), library);
    }
    ChildJvm jvm =
        DriverJar.jvmFor(LeavesAllOpen.class)
            .flags(
                "-Dgs.jdbc.library.file=" + library,
                "-Dgs.jdbc.library.folder=" + folder.resolve("absent"));
    assertEquals("true", jvm.run(server.url()).output());
  }

  static final class LeavesAllOpen {
    static ResultSet rows;

    private LeavesAllOpen() {}

    public static void main(String[] args) throws SQLException {
      rows = DriverManager.getConnection(args[0]).createStatement().executeQuery("select 1");
      System.out.println(rows.next());
    }
  }

  @Test
  void twentyRedeploymentsLeaveNoClassLoaderAndNoThread() throws Exception {
    Path classes = ChildJvm.locationOf(Application.class);
    ChildJvm.Exit exit =
        ChildJvm.of(Container.class)
            .run(server.url(), DriverJar.path().toString(), classes.toString());
    assertEquals(
        Stream.concat(Collections.nCopies(20, "true").stream(), Stream.of("unloaded")).toList(),
        exit.output().lines().toList());
  }

  static final class Container {
    private Container() {}

    public static void main(String[] args) throws Exception {
      List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
      while (loaders.size() < 20) {
        loaders.add(deploy(args));
      }
      while (loaders.stream().anyMatch(loader -> loader.get() != null)) {
        System.gc();
        Thread.sleep(50);
      }
      // The library's threads outlast the loader, and must not run in code that has been unmapped.
      while (driverThreads() > 0) {
        Thread.sleep(50);
      }
      System.out.println("unloaded");
    }

    /** Native threads too, where the system shows them. */
    private static int driverThreads() {
      int count = 0;
      File[] tasks = new File("/proc/self/task").listFiles();
      for (File task : tasks == null ? new File[0] : tasks) {
        try {
          count += Files.readString(task.toPath().resolve("comm")).startsWith("gs-jdbc") ? 1 : 0;
        } catch (IOException ended) {
          // It has ended since the listing, and no longer counts.
        }
      }
      return count;
    }

    private static WeakReference<ClassLoader> deploy(String[] args) throws Exception {
      URL[] path = {Path.of(args[1]).toUri().toURL(), Path.of(args[2]).toUri().toURL()};
      try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
        Method run =
            loader.loadClass(Application.class.getName()).getDeclaredMethod("run", String.class);
        run.setAccessible(true);
        run.invoke(null, args[0]);
        return new WeakReference<>(loader);
      }
    }
  }

  static final class Application {
    private Application() {}

    static void run(String url) throws Exception {
      Class.forName("org.apache.hive.jdbc.HiveDriver");
      try (Connection connection = DriverManager.getConnection(url)) {
        System.out.println(connection.createStatement().executeQuery("select 1").next());
      }
      DriverManager.deregisterDriver(DriverManager.getDriver(url));
    }
  }
}
