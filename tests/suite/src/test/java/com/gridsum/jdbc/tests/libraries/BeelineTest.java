package com.gridsum.jdbc.tests.libraries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.TezHandler;
import com.gridsum.jdbc.tests.DriverJar;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Beeline 2.3, with this driver ahead of Apache's on its class path, on a real Hive. */
class BeelineTest {
  private static final String SLOW = "select reflect('java.lang.Thread', 'sleep', 4000L) as slept;";

  @TempDir Path home;

  private ChildJvm beeline() throws Exception {
    return ChildJvm.named("org.apache.hive.beeline.BeeLine")
        .classPath(DriverJar.path())
        .classPath(ChildJvm.jarsOf("beeline-2.3"))
        .flags("-Duser.home=" + home, "-Djline.terminal=none", "-XX:TieredStopAtLevel=1");
  }

  @Test
  void itShowsRowsAndTablesThroughThisDriver() throws Exception {
    ChildJvm.Exit exit =
        beeline().run("-u", People.URL, "-e", "select * from people;", "-e", "!tables");

    String cells = exit.output().replaceAll(" *\\| *", "|");
    assertTrue(cells.contains("|people.id|people.name|people.balance|people.seen|"), cells);
    assertTrue(cells.contains("|2|北京|-0.01|1969-12-31 23:59:59.0|"), cells);
    assertTrue(cells.contains("|3|NULL|NULL|NULL|"), cells);
    assertTrue(cells.contains("|default|people|"), cells);
    try (Connection connection = DriverManager.getConnection(People.URL)) {
      String driver = "Hive JDBC (version " + connection.getMetaData().getDriverVersion() + ")";
      assertTrue(exit.stderr().contains(driver), exit.stderr());
    }
    assertFalse(exit.stderr().contains("Error"), exit.stderr());
  }

  @Test
  void itsProgressBarFollowsTez() throws Exception {
    Answer slow = Answer.update(0).runningFor(Duration.ofSeconds(3));
    try (ScriptedServer server = ScriptedServer.start(new TezHandler().on("slow", slow))) {
      String shown = beeline().run("-u", server.url(), "-e", "slow;").stderr();
      assertTrue(shown.matches("(?s).*VERTICES.*Map 1.*RUNNING.*25%.*"), shown);
    }
  }

  @Test
  void itShowsTheLogWhileTheQueryRuns() throws Exception {
    Path screen = home.resolve("screen");
    Process beeline =
        new ProcessBuilder(beeline().command("-u", People.URL, "-e", SLOW))
            .redirectErrorStream(true)
            .redirectOutput(screen.toFile())
            .start();
    try {
      Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
      String shown = "";
      while (!shown.contains("Executing command") && Instant.now().isBefore(deadline)) {
        boolean ended = beeline.waitFor(20, TimeUnit.MILLISECONDS);
        shown = new String(Files.readAllBytes(screen), UTF_8);
        assertFalse(ended, shown);
      }
      assertTrue(shown.contains("Executing command"), shown);
      assertFalse(beeline.waitFor(1, TimeUnit.SECONDS), "The log came only at the query's end");

      assertTrue(beeline.waitFor(1, TimeUnit.MINUTES));
      shown = Files.readString(screen);
      assertEquals(0, beeline.exitValue(), shown);
      assertTrue(shown.contains("| slept") && shown.contains("1 row selected"), shown);
    } finally {
      beeline.destroyForcibly();
    }
  }
}
