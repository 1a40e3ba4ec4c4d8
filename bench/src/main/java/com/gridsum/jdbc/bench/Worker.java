package com.gridsum.jdbc.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.security.PrivilegedExceptionAction;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import javax.security.auth.Subject;
import javax.security.auth.login.LoginContext;

/**
 * One driver's JVM for one workload. For each line "time|check URL SIZE" on its input it makes a
 * pass and prints "pass WALL_NANOS CPU_NANOS DIGEST". It ends with its input.
 */
public final class Worker {
  static final String REPLY = "pass ";

  private static String currentUrl;

  private Worker() {}

  public static void main(String[] args) throws Exception {
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    Workload.Task task = Workloads.named(args[0]).task;
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      String[] words = line.split(" ", -1);
      Sink sink = words[0].equals("check") ? new Sink.Checksum() : new Sink.Cheap();
      System.out.println(pass(task, words[1], Integer.parseInt(words[2]), sink));
    }
  }

  private static String pass(Workload.Task task, String url, int size, Sink sink) throws Exception {
    currentUrl = url;
    try (Connection connection = connect()) {
      task.before(connection);
      long cpuBefore = cpuNanos();
      long start = System.nanoTime();
      task.run(connection, size, sink);
      long wall = System.nanoTime() - start;
      long cpu = cpuNanos() - cpuBefore;
      task.after(connection, size, sink);
      return REPLY + wall + " " + cpu + " " + sink.digest();
    }
  }

  /** A further connection for a task, to the server of the running pass. */
  static Connection connectAgain() throws SQLException {
    return DriverManager.getConnection(currentUrl, "bench", "bench");
  }

  /** The caller's Subject is the one Kerberos login that both drivers take without Hadoop. */
  @SuppressWarnings("removal") // Java 17 has nothing in place of doAs.
  private static Connection connect() throws Exception {
    PrivilegedExceptionAction<Connection> open = Worker::connectAgain;
    if (!currentUrl.contains("fromSubject")) {
      return open.run();
    }
    LoginContext login = new LoginContext("Client");
    login.login();
    return Subject.doAs(login.getSubject(), open);
  }

  /** The whole process's: native threads, garbage collection and compilation count too. */
  private static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }
}
