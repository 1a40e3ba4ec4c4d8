package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import java.io.File;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.hive.jdbc.HiveQueryResultSet;
import org.junit.jupiter.api.Test;

/** An array is freed by the library's code, however long after the driver's classes have gone. */
class ArrowUnloadingTest {
  @Test
  void anArrayOutlivesTheDriversClassLoader() throws Exception {
    Path driver = DriverJar.path();
    Path[] allButDriver =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(Path::of)
            .filter(entry -> !entry.endsWith(driver.getFileName()))
            .toArray(Path[]::new);
    HiveHandler hive = new HiveHandler().on("select n", Answer.rows(Table.counting(3)));
    try (ScriptedServer server = ScriptedServer.start(hive)) {
      ChildJvm.Exit exit =
          ChildJvm.of(Container.class)
              .classPath(allButDriver)
              .flags("--add-opens=java.base/java.nio=ALL-UNNAMED")
              .run(server.url(), driver.toString(), "" + ChildJvm.locationOf(Application.class));
      assertEquals("[1, 2, 3]", exit.output());
    }
  }

  /** Has Arrow, and lends it to an application that has the driver. */
  static final class Container {
    private Container() {}

    public static void main(String[] args) throws Exception {
      try (BufferAllocator allocator = new RootAllocator();
          IntVector kept = new IntVector("n", allocator)) {
        WeakReference<ClassLoader> loader = deploy(args, allocator, kept);
        while (loader.get() != null) {
          System.gc();
          Thread.sleep(50);
        }
        // Time for the JVM to unload the library, which follows the loader.
        System.gc();
        Thread.sleep(500);
        System.out.println(kept);
      }
    }

    private static WeakReference<ClassLoader> deploy(
        String[] args, BufferAllocator allocator, IntVector kept) throws Exception {
      URL[] path = {Path.of(args[1]).toUri().toURL(), Path.of(args[2]).toUri().toURL()};
      try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
        Class<?> application = loader.loadClass(Application.class.getName());
        Method open = application.getDeclaredMethod("open", String.class, Object.class);
        Method stop = application.getDeclaredMethod("stop", String.class);
        Method.setAccessible(new Method[] {open, stop}, true);
        try (ArrowReader reader = (ArrowReader) open.invoke(null, args[0], allocator)) {
          reader.loadNextBatch();
          stop.invoke(null, args[0]);
          reader.getVectorSchemaRoot().getVector(0).makeTransferPair(kept).transfer();
        }
        return new WeakReference<>(loader);
      }
    }
  }

  static final class Application {
    private static Connection connection;

    private Application() {}

    static Object open(String url, Object allocator) throws Exception {
      Class.forName("org.apache.hive.jdbc.HiveDriver");
      connection = DriverManager.getConnection(url);
      ResultSet rows = connection.createStatement().executeQuery("select n");
      return rows.unwrap(HiveQueryResultSet.class).getArrowReader(allocator);
    }

    static void stop(String url) throws Exception {
      connection.close();
      DriverManager.deregisterDriver(DriverManager.getDriver(url));
    }
  }
}
