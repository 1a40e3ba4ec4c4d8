package com.gridsum.jdbc.bench;

import java.util.Locale;

/** Comparisons as Markdown. */
final class SpeedTable {
  static final String HEADER =
      """
      | Name | Work | Apache, ms | At its best, ms | GS-JDBC, ms | Times Apache's speed | Times its best |
      |---|---|--:|--:|--:|--:|--:|\
      """;

  private SpeedTable() {}

  static String row(Comparison result) {
    boolean isTuned = !result.tuning().isEmpty();
    String threads = result.tuning().replaceFirst(".*fetchThreads=", "");
    return String.format(
        Locale.ROOT,
        "| `%s` | %s | %s | %s | %s | %.2f | %.2f |",
        result.name(),
        result.work(),
        result.apache().describe(),
        isTuned ? result.best().describe() + " (" + threads + ")" : "",
        result.ours().describe(),
        result.overDefaults(),
        result.overBest());
  }
}
