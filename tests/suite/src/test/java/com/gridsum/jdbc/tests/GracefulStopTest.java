package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Background.eventually;
import static com.gridsum.jdbc.tests.Checks.assertUsable;
import static com.gridsum.jdbc.tests.Checks.connect;
import static com.gridsum.jdbc.tests.Checks.readCounting;
import static com.gridsum.jdbc.tests.Checks.value;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.HiveServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A real Hive that is asked to stop, and waits for its open operations first. */
class GracefulStopTest {
  @Test
  void statementsMoveOnWhileAnOpenResultIsReadToItsEnd() throws Exception {
    HiveServer backup = HiveServer.shared();
    try (HiveServer primary = HiveServer.start(Map.of())) {
      Checks.createCountingTable(primary, "counted", 300_000);
      String url = primary.url() + ";BACK_UP=127.0.0.1:" + backup.port();
      try (Connection writing = connect(url);
          Connection pooled = connect(url)) {
        writing.createStatement().execute("set hivevar:name=after_stop");
        ResultSet rows = writing.createStatement().executeQuery("select * from counted");
        assertTrue(rows.next());

        primary.askToStop();
        eventually("the pool's connection is invalid", () -> !pooled.isValid(10));
        assertUsable(pooled);
        assertTrue(pooled.isValid(10));

        Statement write = writing.createStatement();
        write.execute("create table ${name} (a int)");
        assertTrue(write.getWarnings().getMessage().contains("decommissioned"));
        assertEquals(300_000, readCounting(rows));
      }
      try (Connection connection = connect(backup.url())) {
        assertEquals("after_stop", value(connection, "show tables like 'after_stop'"));
      }
    }
  }
}
