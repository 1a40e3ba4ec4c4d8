package com.gridsum.jdbc.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** The jar's packages, each of which may use only those before it. */
class LayersTest {
  private static final List<String> LAYERS =
      List.of(
          "com.gridsum.jdbc",
          "com.gridsum.jdbc.host",
          "com.gridsum.jdbc.result",
          "com.gridsum.jdbc.bridge",
          "com.gridsum.jdbc.bind",
          "com.gridsum.jdbc.metadata",
          "com.gridsum.jdbc.base",
          "org.apache.hive.jdbc.logs",
          "org.apache.hive.jdbc",
          "org.apache.kyuubi.jdbc",
          "com.cloudera.hive.jdbc",
          "com.cloudera.hive.jdbc41",
          "com.cloudera.impala.jdbc",
          "com.cloudera.impala.jdbc41",
          "com.gridsum.impala",
          "com.gridsum.jdbc.spark",
          "com.gridsum.jdbc.cli");

  private static final Pattern USE =
      Pattern.compile("(?m)^ +(\\S+) +-> ((?:com\\.gridsum|org\\.apache\\.hive)\\S*)");

  @Test
  void usesRunOneWay() throws ClassNotFoundException {
    StringWriter report = new StringWriter();
    PrintWriter out = new PrintWriter(report, true);
    ToolProvider.findFirst("jdeps")
        .orElseThrow()
        .run(out, out, "-verbose:package", DriverJar.path().toString());
    List<MatchResult> uses = USE.matcher(report.toString()).results().toList();
    assertTrue(uses.size() > LAYERS.size(), report::toString);
    assertEquals(
        List.of(),
        uses.stream()
            .filter(
                use ->
                    !LAYERS
                        .subList(0, Math.max(0, LAYERS.indexOf(use.group(1))))
                        .contains(use.group(2)))
            .map(MatchResult::group)
            .toList());
  }
}
