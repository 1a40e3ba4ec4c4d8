package com.gridsum.jdbc.bench;

import com.gridsum.jdbc.fixtures.Python;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The Python package beside impyla and PyHive. The work is in bench/python/compare.py. */
record PythonCase(String kind, String work, Workload.Server server, int size, int goal) {
  static final String HEADER =
      """
      | Name | Work | impyla, ms | PyHive, ms | GS-JDBC, ms | Times the faster one's speed |
      |---|---|--:|--:|--:|--:|\
      """;

  static final List<PythonCase> ALL =
      List.of(
          new PythonCase(
              "arrow",
              "To an Arrow table in Python, replayed: %,d mixed rows; the others to a frame",
              Workload.Server.REPLAY,
              Workloads.HIVE_ROWS,
              40),
          new PythonCase(
              "pandas",
              "To a pandas frame, from a real Hive on loopback: %,d mixed rows",
              Workload.Server.HIVE,
              Workloads.HIVE_ROWS,
              4),
          new PythonCase(
              "pandas-pyarrow",
              "With `dtype_backend=\"pyarrow\"`: %,d mixed rows",
              Workload.Server.HIVE,
              Workloads.HIVE_ROWS,
              4),
          new PythonCase(
              "one-row", "%,d queries of one row, on a real Hive", Workload.Server.HIVE, 50, 1),
          new PythonCase(
              "ingest", "A new table of %,d rows, on a real Hive", Workload.Server.HIVE, 5_000, 1));

  private static Python python;

  String name() {
    return "python-" + kind;
  }

  /** Rows of Markdown, and whether the first meets the goal. */
  record Result(String rows, boolean isMet) {}

  Result measure(Servers servers, int scaledSize) throws Exception {
    List<String> printed =
        python()
            .run(
                Map.of("PYTHONUTF8", "1"),
                "bench/python/compare.py",
                kind,
                Integer.toString(servers.target(server).port()),
                Integer.toString(scaledSize))
            .lines()
            .toList();
    String wall = printed.get(printed.size() - 2);
    String rows = row(String.format(Locale.ROOT, work, scaledSize), wall);
    if (server == Workload.Server.HIVE && size == Workloads.HIVE_ROWS) {
      rows += "\n" + row("The same, client CPU", printed.get(printed.size() - 1));
    }
    return new Result(rows, Double.parseDouble(wall.substring(wall.lastIndexOf(' '))) >= goal);
  }

  private String row(String title, String cells) {
    return "| `%s` | %s | %s |".formatted(name(), title, cells);
  }

  private static synchronized Python python() throws Exception {
    if (python == null) {
      python = Python.install("python-bench", "bench/python/requirements.txt", "wheel");
    }
    return python;
  }
}
