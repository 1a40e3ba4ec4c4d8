package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.Jdks;
import com.gridsum.jdbc.fixtures.ReplayServer;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Table;
import com.gridsum.jdbc.tests.stress.Crowd;
import com.gridsum.jdbc.tests.stress.LargeBatch;
import com.gridsum.jdbc.tests.stress.Leaks;
import com.gridsum.jdbc.tests.stress.Races;
import com.gridsum.jdbc.tests.stress.VirtualWaiters;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Races, crowds and leaks, each in a JVM of its own. -Dfull runs them at full length. */
@Timeout(1200)
class StressTest {
  private static final int SCALE = System.getProperty("full") == null ? 1 : 25;

  /** The JVM's own threads would otherwise come and go, and be counted as the driver's. */
  private static final String[] STEADY_THREADS = {
    "-XX:+UseSerialGC", "-XX:-UseDynamicNumberOfCompilerThreads"
  };

  private final HiveHandler handler =
      new HiveHandler()
          .on(Races.QUERY, Answer.rows(Table.counting(Races.ROWS)))
          .on(VirtualWaiters.SLOW, Answer.rows(Table.counting(1)).runningFor(Duration.ofHours(1)));
  private final ScriptedServer server = ScriptedServer.start(handler);

  @AfterEach
  void stop() {
    server.close();
  }

  /** A program prints one line of figures, and fails by an exception. */
  private void run(ChildJvm jvm, int size) throws Exception {
    ChildJvm.Exit exit =
        jvm.limit(Duration.ofMinutes(15)).run(server.url() + ";auth=plain", Integer.toString(size));
    List<String> lines = exit.output().lines().toList();
    assertEquals(1, lines.size(), exit.stdout());
    assertEquals("", exit.stderr());
    System.out.println(lines.get(0));
  }

  @Test
  void stoppingFromOtherThreadsNeverCrashesHangsOrShortensAResult() throws Exception {
    run(DriverJar.jvmFor(Races.class).flags("-Xcheck:jni"), 4000 * SCALE);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aThousandConnectionsNeedNoMoreThreadsThanTen() throws Exception {
    run(DriverJar.jvmFor(Crowd.class).flags(STEADY_THREADS), 1000);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void nothingLeaksHereOrOnTheServerEvenWhenAbandoned() throws Exception {
    run(
        DriverJar.jvmFor(Leaks.class)
            .flags(STEADY_THREADS)
            .flags("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch", "-XX:TieredStopAtLevel=1"),
        400 * SCALE);
    eventually("every session is closed", () -> handler.openSessions() == 0);
    assertEquals(0, handler.openOperations());
    assertTrue(server.acceptedConnections() >= 400 * SCALE);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aLargeBatchGivesItsNativeMemoryBack() throws Exception {
    try (ReplayServer replay = ReplayServer.start()) {
      ChildJvm jvm =
          DriverJar.jvmFor(LargeBatch.class)
              .flags(STEADY_THREADS)
              .flags("-Xms600m", "-Xmx600m", "-XX:+AlwaysPreTouch", "-XX:TieredStopAtLevel=1");
      System.out.println(jvm.limit(Duration.ofMinutes(5)).run(replay.url(), "1000000").output());
    }
  }

  @Test
  @Tag("full")
  void aThousandWaitingVirtualThreadsDoNotStarveTheRest() throws Exception {
    run(
        DriverJar.jvmFor(VirtualWaiters.class)
            .java(Jdks.java25())
            .flags("--enable-native-access=ALL-UNNAMED"),
        1000);
  }
}
