package com.gridsum.jdbc.bench;

import com.gridsum.jdbc.fixtures.ChildJvm;
import com.gridsum.jdbc.fixtures.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A result streamed under a small heap, and how much the process grows outside that heap. */
record MemoryCase(String name, String title, String work, int size, int pauses) {
  private static final String MIXED = Shape.MIXED.table();
  private static final String CELLS = Shape.MEGABYTE_CELLS.table();

  static final List<MemoryCase> ALL =
      List.of(
          new MemoryCase("memory-rows", "%,d mixed rows", MIXED, 10_000_000, 0),
          new MemoryCase("memory-rows-slow", "%,d mixed rows, read slowly", MIXED, 10_000_000, 10),
          new MemoryCase(
              "memory-arrow", "%,d mixed rows as Arrow", MemoryProbe.ARROW, 10_000_000, 0),
          new MemoryCase("memory-cells", "%,d cells of 1 MB", CELLS, 2_000, 0),
          new MemoryCase("memory-cells-slow", "%,d cells of 1 MB, read slowly", CELLS, 2_000, 10),
          new MemoryCase(
              "memory-open",
              "%,d open results, each read for 1,000 rows",
              MemoryProbe.OPEN,
              200,
              0),
          new MemoryCase(
              "memory-batch",
              "A batch of %,d rows of ten columns",
              MemoryProbe.BATCH,
              1_000_000,
              0));

  static final String HEADER =
      """
      | Name | Work | Apache, peak growth | GS-JDBC, peak growth |
      |---|---|--:|--:|\
      """;

  private record Outcome(long megabytes, String end) {
    boolean complete() {
      return end.equals(MemoryProbe.COMPLETE);
    }

    String cell() {
      return complete() ? megabytes + " MB" : "fails: " + end;
    }
  }

  static boolean isMeasurable() {
    return Files.exists(MemoryProbe.STATUS);
  }

  /** Measures both drivers and returns a row for under {@link #HEADER}. */
  String measure(String replayUrl, int size) throws IOException, InterruptedException {
    Outcome apache = probe(Driver.APACHE, replayUrl, size);
    Outcome ours = probe(Driver.OURS, replayUrl, size);
    return String.format(
        Locale.ROOT,
        "| `%s` | %s | %s | %s |",
        name,
        String.format(Locale.ROOT, title, size),
        apache.cell(),
        ours.cell());
  }

  private Outcome probe(Driver driver, String url, int size)
      throws IOException, InterruptedException {
    // What these two hold may be on the heap, so that counts too.
    String[] heap =
        work.equals(MemoryProbe.OPEN) || work.equals(MemoryProbe.BATCH)
            ? new String[] {"-Xms16m", "-Xmx700m"}
            : new String[] {"-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch"};
    ChildJvm jvm = driver.jvm(MemoryProbe.class).flags(heap);
    if (work.equals(MemoryProbe.ARROW)) {
      jvm.flags(ArrowJars.OPENS).classPath(ArrowJars.paths()).limit(Duration.ofMinutes(5));
    }
    String output = jvm.run(url, work, Integer.toString(size), Integer.toString(pauses)).output();
    String[] words = output.substring(output.lastIndexOf('\n') + 1).split(" ", 2);
    return new Outcome(Math.round(Long.parseLong(words[0]) / 1024.0), words[1]);
  }
}
