package com.gridsum.jdbc.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Work that both drivers are timed on. Workers load this class, so it uses no fixture. */
final class Workload {
  enum Server {
    REPLAY,
    HIVE,
    IMPALA_3_4,
    IMPALA_CURRENT,
    TLS_HIVE,
    HTTP_HIVE,
    KERBEROS_HIVE
  }

  /** What is timed. It must put all that it reads into the sink. */
  interface Task {
    void run(Connection connection, int size, Sink sink) throws SQLException;

    /** Not timed. */
    default void before(Connection connection) throws SQLException {}

    /** Not timed. */
    default void after(Connection connection, int size, Sink sink) throws SQLException {}
  }

  /** URL keys that may speed Apache's driver up on a large result. Each is tried. */
  private static final List<String> BULK_TUNINGS =
      List.of(
          "fetchSize=10000;fetchThreads=0",
          "fetchSize=10000;fetchThreads=1",
          "fetchSize=10000;fetchThreads=4");

  final String name;
  final String title;
  Server server = Server.REPLAY;
  int size;
  String unit;
  Task task;
  Duration roundTrip = Duration.ZERO;
  long bitsPerSecond = Long.MAX_VALUE;
  int runs = 5;
  int apacheLimit = Integer.MAX_VALUE;
  List<String> tunings = List.of();
  List<String> jvmFlags = List.of();
  Supplier<Path[]> libraries = () -> new Path[0];
  boolean onJava25;
  Goal goal = Goal.DRIVER_PACED;
  boolean showsCpu;
  String caption;

  Workload(String name, String title) {
    this.name = name;
    this.title = title;
  }

  Workload task(int size, String unit, Task task) {
    this.size = size;
    this.unit = unit;
    this.task = task;
    return this;
  }

  /** A large result, on which Apache's driver is also timed at its best. */
  Workload bulk(int rows, Task task) {
    tunings = BULK_TUNINGS;
    return task(rows, "rows", task);
  }

  /** For a task that sets its own fetch size. */
  Workload tunedByThreads() {
    tunings = List.of("fetchThreads=0", "fetchThreads=4");
    return this;
  }

  Workload on(Server other) {
    server = other;
    return this;
  }

  Workload far() {
    roundTrip = Duration.ofMillis(20);
    return this;
  }

  Workload megabits(int perSecond) {
    bitsPerSecond = perSecond * 1_000_000L;
    return this;
  }

  Workload runs(int count) {
    runs = count;
    return this;
  }

  /**
   * At its defaults Apache's driver would take too long, so it does this much, and its time is
   * multiplied.
   */
  Workload apacheLimit(int most) {
    apacheLimit = most;
    return this;
  }

  Workload flags(String... flags) {
    jvmFlags = List.of(flags);
    return this;
  }

  /** Jars that only this workload's JVMs get. */
  Workload libraries(Supplier<Path[]> jars) {
    libraries = jars;
    return this;
  }

  Workload onJava25() {
    onJava25 = true;
    return this;
  }

  /** A goal of its own against Apache's defaults. */
  Workload goal(double ratio) {
    goal = new Goal(ratio, Math.min(ratio, goal.overBest()));
    return this;
  }

  /** The server, the network or a framework takes most of the time, so keeping up is the goal. */
  Workload pacedByOthers() {
    goal = Goal.PACED_BY_OTHERS;
    return this;
  }

  Workload withCpu() {
    showsCpu = true;
    return this;
  }

  Workload charted(String shortTitle) {
    caption = shortTitle;
    return this;
  }
}
