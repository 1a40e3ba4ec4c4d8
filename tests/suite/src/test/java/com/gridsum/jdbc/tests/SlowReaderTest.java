package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A real Hive that ends idle sessions and operations, behind a balancer that cuts idle sockets. */
class SlowReaderTest {
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(5);
  private static final int SLOW_ROWS = 6000;
  private static final int ROWS = 400_000;

  @Test
  void whoeverKeepsReadingKeepsTheResultAndTheSession() throws Exception {
    String limit = IDLE_LIMIT.toSeconds() + "s";
    Map<String, String> settings =
        Map.of(
            "hive.server2.session.check.interval",
            "3s",
            "hive.server2.idle.operation.timeout",
            limit,
            "hive.server2.idle.session.timeout",
            limit,
            "hive.server2.idle.session.check.operation",
            "false");
    try (HiveServer hive = HiveServer.start(settings)) {
      Checks.createCountingTable(hive, "counted", ROWS);
      Background<Integer> large = Background.start(() -> readSlowly(hive, ROWS));
      // All of this one is fetched long before it is read.
      Background<Integer> small = Background.start(() -> readSlowly(hive, SLOW_ROWS));
      try (Connection connection = connect(hive.url());
          Connection kept = connect(hive.url() + ";keepAlive=1")) {
        kept.createStatement().execute("create temporary table before_lunch (n int)");
        ResultSet abandoned = connection.createStatement().executeQuery("select * from counted");
        assertTrue(abandoned.next());
        assertEquals(ROWS, large.result());
        assertEquals(SLOW_ROWS, small.result());
        assertFalse(connection.isValid(10), "A reader that has stopped keeps nothing alive");
        assertEquals(List.of(), column(kept, "select * from before_lunch"));
      }
    }
  }

  @Test
  void aKeepAliveThatIsNoNumberIsRefusedByName() {
    assertSays(
        "keepAlive must be a whole number of seconds",
        assertFailure(
            Checks.NOT_CONNECTED, () -> connect("jdbc:hive2://127.0.0.1:1/;keepAlive=5m")));
  }

  /** At 500 rows a second for longer than the idle limit, and then at full speed. */
  private static int readSlowly(HiveServer hive, int total) throws Exception {
    try (Proxy balancer = Proxy.to(hive.port());
        Connection connection = connect(balancer.url())) {
      ResultSet rows =
          connection.createStatement().executeQuery("select * from counted limit " + total);
      long lastHeard = System.nanoTime();
      int calls = 0;
      for (int row = 1; row <= SLOW_ROWS; row++) {
        assertTrue(rows.next());
        if (row % 50 == 0) {
          Thread.sleep(100);
          if (balancer.calls().size() > calls) {
            calls = balancer.calls().size();
            lastHeard = System.nanoTime();
          } else if (System.nanoTime() - lastHeard > IDLE_LIMIT.toNanos()) {
            balancer.cut();
          }
        }
      }
      int last = readCounting(rows);
      assertTrue(connection.isValid(10));
      return last;
    }
  }
}
