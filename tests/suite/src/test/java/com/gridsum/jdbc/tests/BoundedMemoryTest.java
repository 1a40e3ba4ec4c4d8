package com.gridsum.jdbc.tests;

import static com.gridsum.jdbc.tests.Checks.assertFailure;
import static com.gridsum.jdbc.tests.Checks.assertSays;
import static com.gridsum.jdbc.tests.Checks.column;
import static com.gridsum.jdbc.tests.Checks.connect;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.fixtures.Answer;
import com.gridsum.jdbc.fixtures.HiveHandler;
import com.gridsum.jdbc.fixtures.HiveServer;
import com.gridsum.jdbc.fixtures.ReplayServer;
import com.gridsum.jdbc.fixtures.ScriptedServer;
import com.gridsum.jdbc.fixtures.Shape;
import com.gridsum.jdbc.fixtures.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BoundedMemoryTest {
  private final ReplayServer server = ReplayServer.start();

  @AfterEach
  void stop() {
    server.close();
  }

  /** The child's outcome, once its growth outside the heap has been checked. */
  private String stream(String keys, Shape shape, int rows) throws Exception {
    return stream(server.url() + keys, Shape.ONE_ROW.query(1), shape.query(rows), 64);
  }

  private static String stream(String url, String warmUp, String sql, int megabytes)
      throws Exception {
    List<String> lines =
        DriverJar.jvmFor(Reader.class)
            .flags(
                "-Xms64m",
                "-Xmx64m",
                "-XX:+AlwaysPreTouch",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1")
            .limit(Duration.ofSeconds(100))
            .run(url, warmUp, sql)
            .output()
            .lines()
            .toList();
    assertTrue(Long.parseLong(lines.get(1)) <= megabytes << 10, "Grew by " + lines.get(1) + " kB");
    return lines.get(0);
  }

  @Test
  void tenMillionRowsStreamThroughASmallHeap() throws Exception {
    assertEquals("10000000 rows", stream("", Shape.MIXED, 10_000_000));
  }

  @Test
  void megabyteCellsStreamThroughASmallHeap() throws Exception {
    assertEquals("500 rows", stream("", Shape.MEGABYTE_CELLS, 500));
  }

  /** The server has 2 GB, and the wide rows take 1.8. */
  @Test
  void rowsThatWidenExhaustNeitherARealHiveNorTheClient() throws Exception {
    HiveServer hive = HiveServer.shared();
    Checks.createCountingTable(hive, "widening", 60_000);
    // With its cache, Hive would compute all of the result before the first fetch.
    String url = hive.url() + "?hive.fetch.task.caching=false";
    String sql = "select n, if(n <= 30000, 'x', '" + "x".repeat(60_000) + "') from widening";
    assertEquals("60000 rows", stream(url, "select 1", sql, 256 - 64));
  }

  @Test
  void rowsThatSuddenlyWidenMeetAStatedLimit() throws Exception {
    int limit = 16 << 20;
    String outcome = stream(";thrift.client.max.message.size=" + limit, Shape.WIDENING, 200_000);
    assertTrue(
        outcome.matches("54000 .* " + limit + " bytes.*thrift.client.max.message.size"), outcome);
  }

  @Test
  void aSmallFetchSizeIsTheRemedyForWideningRows() throws Exception {
    HiveHandler handler = new HiveHandler();
    Table table = Table.of("s string");
    String wide = "x".repeat(20_000);
    IntStream.range(0, 2000).forEach(n -> table.row(n < 1000 ? "x" : wide));
    try (ScriptedServer scripted =
        ScriptedServer.start(handler.on("select s", Answer.rows(table)))) {
      String url = scripted.url() + ";thrift.client.max.message.size=4000000";
      try (Connection adapting = connect(url);
          Connection careful = connect(url + ";fetchSize=1")) {
        assertSays(
            "smaller fetch size", assertFailure("54000", () -> column(adapting, "select s")));
        assertEquals(2000, column(careful, "select s").size());
      }
    }
  }

  /** With the whole heap resident from the start, all growth of the process is outside it. */
  static final class Reader {
    private Reader() {}

    public static void main(String[] args) throws Exception {
      try (Connection connection = DriverManager.getConnection(args[0]);
          Statement statement = connection.createStatement()) {
        statement.execute(args[1]);
        long before = kilobytes("VmRSS");
        System.out.println(read(statement, args[2]));
        System.out.println(kilobytes("VmHWM") - before);
      }
    }

    private static String read(Statement statement, String sql) throws InterruptedException {
      try (ResultSet rows = statement.executeQuery(sql)) {
        int last = rows.getMetaData().getColumnCount();
        int read = 0;
        while (rows.next()) {
          rows.getString(last);
          if (++read == 100 || read == 500_000) {
            // Lets the driver fetch ahead as far as it is willing to.
            Thread.sleep(200);
          }
        }
        return read + " rows";
      } catch (SQLException e) {
        return e.getSQLState() + " " + e.getMessage();
      }
    }

    /** Only Linux tells; elsewhere the heap's limit alone is tested. */
    private static long kilobytes(String field) throws IOException {
      if (!System.getProperty("os.name").equals("Linux")) {
        return 0;
      }
      String status = Files.readString(Path.of("/proc/self/status"));
      return Long.parseLong(status.replaceAll("(?s).*" + field + ":\\s*(\\d+).*", "$1"));
    }
  }
}
