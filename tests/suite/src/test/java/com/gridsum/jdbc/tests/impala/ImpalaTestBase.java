package com.gridsum.jdbc.tests.impala;

import static com.gridsum.jdbc.fixtures.impala.Sizes.MB;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.impala.GridSumJDBCConf;
import com.gridsum.jdbc.fixtures.Table;
import com.gridsum.jdbc.fixtures.impala.Attempt;
import com.gridsum.jdbc.fixtures.impala.Impala;
import com.gridsum.jdbc.fixtures.impala.Release;
import com.gridsum.jdbc.fixtures.impala.Script;
import com.gridsum.jdbc.fixtures.impala.WebService;
import com.gridsum.jdbc.fixtures.impala.WebService.Behaviour;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Closes what a test has opened, and takes back the conf.properties that it has loaded. */
abstract class ImpalaTestBase {
  static final String QUERY = "select n from big";
  static final List<String> ROWS = List.of("1", "2", "3");

  @TempDir Path folder;
  private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();

  @AfterEach
  final void cleanUp() throws Exception {
    conf();
    for (AutoCloseable each : opened) {
      each.close();
    }
  }

  EntryPoint entryPoint() {
    return EntryPoint.STATEMENT;
  }

  static Script threeRows() {
    return Script.rows(Table.counting(3));
  }

  /** Current Impala, on which {@link #QUERY} gives {@link #ROWS}. */
  final Impala impala() {
    return impala(Release.CURRENT, threeRows());
  }

  final Impala impala(Release release, Script query) {
    return closedAfter(Impala.start(release)).on(QUERY, query);
  }

  final WebService service(Behaviour behaviour) {
    return closedAfter(new WebService(null, behaviour));
  }

  /** Names the mechanism, which saves the time of finding it. */
  final Client connect(Impala impala, String keys) throws SQLException {
    return connect(impala.url() + ";auth=noSasl;" + keys, Map.of());
  }

  final Client connect(String url, Map<String, String> given) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(given);
    return closedAfter(new Client(entryPoint(), url, properties));
  }

  final void conf(String... lines) throws IOException {
    GridSumJDBCConf.reLoad(
        Files.write(folder.resolve("conf.properties"), List.of(lines)).toString());
  }

  final <T extends AutoCloseable> T closedAfter(T resource) {
    opened.push(resource);
    return resource;
  }

  /** The MEM_LIMIT, in MB, of each statement so far but SET, UNSET and USE. */
  static List<Integer> limits(Impala impala) {
    return impala.attempts().stream()
        .filter(attempt -> !attempt.sql().matches("(?is)(set|unset|use) .*"))
        .map(attempt -> (int) (attempt.memLimit() / MB))
        .toList();
  }

  static Attempt lastAttempt(Impala impala) {
    return last(impala.attempts());
  }

  static <T> T last(List<T> all) {
    return all.get(all.size() - 1);
  }

  static void assertHas(String part, Object whole) {
    assertTrue(whole.toString().contains(part), whole::toString);
  }

  static void assertLacks(String part, Object whole) {
    assertFalse(whole.toString().contains(part), whole::toString);
  }
}
