package com.gridsum.jdbc.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What ten times the input costs this driver, on the replay server. */
record Scaling(String name, String title, int usual, Job job) {
  interface Job {
    void run(String url, Connection connection, int size) throws SQLException;
  }

  static final List<Scaling> ALL =
      List.of(
          new Scaling(
              "scaling-url", "Connecting, by server settings in the URL", 200, Scaling::connect),
          new Scaling(
              "scaling-statement",
              "A query, by parameters with escapes and comments",
              500,
              Scaling::query),
          new Scaling("scaling-batch", "A batch, by rows", 1_000, Scaling::insert));

  static final String HEADER =
      """
      | Name | Work | Size | ms | 10 times the size, ms | 100 times, ms | Growth for each tenfold step |
      |---|---|--:|--:|--:|--:|--:|\
      """;

  private static final int RUNS = 9;

  /** A row for under {@link #HEADER}. */
  String measure(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      // The largest goes first, and so warms the JVM up for the others.
      double largest = millis(url, connection, usual * 100);
      double larger = millis(url, connection, usual * 10);
      double least = millis(url, connection, usual);
      return String.format(
          Locale.ROOT,
          "| `%s` | %s | %,d | %.2f | %.2f | %.2f | %.1f, %.1f |",
          name,
          title,
          usual,
          least,
          larger,
          largest,
          larger / least,
          largest / larger);
    }
  }

  private double millis(String url, Connection connection, int size) throws SQLException {
    List<Long> nanos = new ArrayList<>();
    for (int run = 0; run < 2 * RUNS; run++) {
      long start = System.nanoTime();
      job.run(url, connection, size);
      nanos.add(System.nanoTime() - start);
    }
    return new Timing(nanos.subList(RUNS, 2 * RUNS)).medianMillis();
  }

  private static void connect(String url, Connection unused, int settings) throws SQLException {
    String keys =
        IntStream.range(0, settings)
            .mapToObj(i -> "some.setting" + i + "=a%20b")
            .collect(Collectors.joining(";", "?", ""));
    DriverManager.getConnection(url + keys).close();
  }

  private static void query(String url, Connection connection, int values) throws SQLException {
    String tests = "name = {fn ucase(?)} /* a ? */ or ".repeat(values);
    try (PreparedStatement query =
        connection.prepareStatement("select * from one_row where " + tests + "false limit 1")) {
      for (int i = 1; i <= values; i++) {
        query.setString(i, "it's " + i);
      }
      query.executeQuery().next();
    }
  }

  private static void insert(String url, Connection connection, int rows) throws SQLException {
    new Inserts().run(connection, rows, new Sink.Cheap());
  }
}
