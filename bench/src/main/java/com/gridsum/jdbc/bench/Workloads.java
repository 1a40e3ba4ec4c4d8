package com.gridsum.jdbc.bench;

import static com.gridsum.jdbc.bench.Readers.MIXED_LABELS;
import static com.gridsum.jdbc.bench.Readers.objects;
import static com.gridsum.jdbc.bench.Readers.strings;
import static com.gridsum.jdbc.bench.Readers.stringsByLabel;
import static com.gridsum.jdbc.bench.Tasks.oneRowQueries;
import static com.gridsum.jdbc.bench.Tasks.repeated;
import static com.gridsum.jdbc.bench.Tasks.scan;

import com.gridsum.jdbc.bench.Workload.Server;
import com.gridsum.jdbc.bench.Workload.Task;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every timed workload, under the heading of its table. */
final class Workloads {
  record Group(String heading, List<Workload> workloads) {}

  static final int HIVE_ROWS = 300_000;

  private static final int HUGE = 1_000_000_000;
  private static final int WIDE = 1000;
  private static final Task MIXED = scan("mixed", Readers::typedMixed);
  private static final Task NUMBERS = scan("numbers", Readers::typedNumbers);

  static final List<Group> GROUPS =
      List.of(
          new Group("Reading rows, replayed", reading()),
          new Group("Small queries and connecting, replayed", smallQueries()),
          new Group("Through pools and frameworks, replayed", frameworks()),
          new Group("Real Hive", hive()),
          new Group("Impala's stand-in", impala()));

  private Workloads() {}

  private static List<Workload> reading() {
    return List.of(
        new Workload("numbers", "Numbers, typed getters")
            .bulk(5_000_000, NUMBERS)
            .goal(6)
            .charted("Decoding numbers"),
        new Workload("mixed-typed", "Mixed rows, typed getters")
            .bulk(1_000_000, MIXED)
            .goal(3)
            .charted("Decoding mixed rows"),
        new Workload("mixed-object", "Mixed rows, `getObject`")
            .bulk(1_000_000, scan("mixed", objects(MIXED_LABELS.size())))
            .goal(2.5),
        new Workload("mixed-label", "Mixed rows, `getString` by label")
            .bulk(1_000_000, scan("mixed", stringsByLabel(MIXED_LABELS)))
            .goal(3),
        // A method reference would have every worker load Arrow.
        new Workload("arrow", "Mixed rows to Arrow; Apache's driver with `arrow-jdbc`")
            .bulk(1_000_000, (connection, rows, sink) -> ArrowScan.run(connection, rows, sink))
            .flags(ArrowJars.OPENS, "-Duser.timezone=UTC")
            .libraries(ArrowJars::paths)
            .goal(5),
        new Workload("many-rows", "Mixed rows, typed getters").bulk(10_000_000, MIXED).runs(3),
        new Workload("one-column", "One `bigint`")
            .bulk(10_000_000, scan("single", Readers::single)),
        new Workload("wide", "1,000 columns, `getObject`")
            .bulk(20_000, scan("wide", objects(WIDE)))
            .charted("Decoding 1,000 columns"),
        new Workload("nulls", "Mixed rows, nine cells in ten NULL")
            .bulk(2_000_000, scan("sparse", Readers::typedMixed)),
        new Workload("small-types", "Booleans, bytes, shorts and floats")
            .bulk(3_000_000, scan("small", Readers::small)),
        new Workload("long-text", "Strings of 1 to 7 KB")
            .bulk(200_000, scan("long_text", Readers::idAndText)),
        new Workload("cjk", "Chinese strings of up to 200 characters")
            .bulk(1_000_000, scan("cjk", Readers::cjk))
            .charted("Decoding Chinese text"),
        new Workload("binary", "Binary of up to 500 bytes, `getObject`")
            .bulk(2_000_000, scan("blobs", objects(2))),
        new Workload("decimals", "Four 38-digit decimals")
            .bulk(500_000, scan("decimals", Readers::decimals)),
        new Workload("decimals-double", "The same, `getDouble`")
            .bulk(200_000, scan("decimals", Readers::decimalsAsDoubles)),
        new Workload("parsed", "Strings read as numbers, dates and timestamps")
            .bulk(500_000, scan("as_text", Readers::parsed)),
        new Workload("printed", "Numbers, `getString`").bulk(500_000, scan("numbers", strings(8))),
        new Workload("timestamps", "Four nanosecond timestamps, in New York")
            .bulk(500_000, scan("instants", Readers::timestamps))
            .flags("-Duser.timezone=America/New_York"),
        new Workload("complex", "An array, a map and a struct, `getString`")
            .bulk(2_000_000, scan("nested", strings(3))),
        new Workload("fetch-50", "Mixed rows, `setFetchSize(50)`")
            .task(300_000, "rows", Tasks.scanInFetchesOf(50))
            .tunedByThreads(),
        new Workload("fetch-50-far", "The same, 20 ms away")
            .task(5_000, "rows", Tasks.scanInFetchesOf(50))
            .tunedByThreads()
            .far()
            .runs(3),
        new Workload("crowd-rows", "Mixed rows, on 32 connections at once")
            .bulk(1_600_000, new Crowd(32, MIXED))
            .charted("32 connections at once"),
        new Workload("java25-numbers", "Numbers, on Java 25").bulk(5_000_000, NUMBERS).onJava25(),
        new Workload("java25-mixed", "Mixed rows, on Java 25").bulk(1_000_000, MIXED).onJava25());
  }

  private static List<Workload> smallQueries() {
    List<String> wideLabels = IntStream.range(0, WIDE).mapToObj(i -> "c" + i).toList();
    return List.of(
        new Workload("one-row-near", "One row").task(5_000, "queries", oneRowQueries()),
        new Workload("one-row-far", "One row, 20 ms away")
            .task(10, "queries", oneRowQueries())
            .far()
            .goal(3)
            .charted("One-row query, 20 ms away"),
        new Workload("one-row-wide", "One row of 1,000 columns, by label")
            .task(200, "queries", repeated(scan("wide", stringsByLabel(wideLabels)), 1)),
        new Workload("hundred-rows", "100 mixed rows").task(2_000, "queries", repeated(MIXED, 100)),
        new Workload("hundred-rows-far", "100 mixed rows, 20 ms away")
            .task(10, "queries", repeated(MIXED, 100))
            .far(),
        new Workload("prepared-near", "Prepared, with 100 parameters")
            .task(3_000, "queries", repeated(Tasks::preparedInList, 100)),
        new Workload("prepared-far", "Prepared, 20 ms away")
            .task(10, "queries", repeated(Tasks::preparedOneRow, 1))
            .far(),
        new Workload("max-rows", "`setMaxRows(10)` on a billion rows")
            .task(3_000, "queries", repeated(Tasks.limitedTo(10), HUGE)),
        new Workload("first-row", "Closing after the first of a billion rows")
            .task(2_000, "queries", repeated(Tasks::firstOf, HUGE)),
        new Workload("crowd-queries", "One row, on 32 connections at once")
            .task(8_000, "queries", new Crowd(32, oneRowQueries())),
        new Workload("connect-near", "Connecting and closing")
            .task(1_000, "connections", Tasks::connect)
            .pacedByOthers(),
        new Workload("connect-far", "The same, 20 ms away")
            .task(10, "connections", Tasks::connect)
            .far()
            .pacedByOthers());
  }

  private static List<Workload> frameworks() {
    return List.of(
        new Workload("spring-mapper", "Spring, a `RowMapper`")
            .bulk(500_000, Frameworks::springRowMapper)
            .charted("Through Spring's RowMapper"),
        new Workload("spring-maps", "Spring, `queryForList`")
            .bulk(200_000, Frameworks::springMaps)
            .pacedByOthers(),
        new Workload("mybatis", "MyBatis, to records")
            .bulk(200_000, Frameworks::myBatis)
            .pacedByOthers(),
        // Either driver needs one round trip, and nothing else shows beside it.
        new Workload("pool-far", "HikariCP's borrow and validation, 20 ms away")
            .task(50, "borrows", new PoolBorrows())
            .far()
            .pacedByOthers());
  }

  private static List<Workload> hive() {
    List<Workload> plain =
        List.of(
            hiveBulk("hive-far", "", Server.HIVE)
                .goal(4)
                .charted("Real Hive, 300,000 rows, 20 ms away"),
            new Workload("hive-near", "Mixed rows")
                .bulk(HIVE_ROWS, MIXED)
                .pacedByOthers()
                .goal(1.15)
                .withCpu()
                .charted("Real Hive, 300,000 rows, loopback"),
            hiveOneRow("hive-one-row", "", Server.HIVE).charted("Real Hive, one row, 20 ms away"),
            new Workload("hive-max-rows", "`setMaxRows(200)` on 300,000 rows")
                .task(1, "query", repeated(Tasks.limitedTo(200), HIVE_ROWS))
                .goal(5),
            new Workload("hive-connect", "Connecting and closing, 20 ms away")
                .task(10, "connections", Tasks::connect)
                .far()
                .pacedByOthers(),
            new Workload("metadata-far", "Schemas, tables, columns and keys, 20 ms away")
                .task(5, "rounds", Tasks::metadataCalls)
                .far()
                .charted("Real Hive, metadata, 20 ms away"),
            new Workload("batch", "A batch against single inserts")
                .task(1_000, "rows", new Inserts())
                .apacheLimit(10)
                .runs(3)
                .goal(300),
            new Workload("load", "A batch into a partitioned ORC table, against a staged file")
                .task(100_000, "rows", new Loads())
                .runs(3)
                .goal(0.33));
    Stream<Workload> secured =
        Stream.of(
            hiveBulk("tls-bulk", " over TLS", Server.TLS_HIVE),
            hiveOneRow("tls-one-row", " over TLS", Server.TLS_HIVE),
            hiveBulk("http-bulk", " over HTTP", Server.HTTP_HIVE),
            hiveBulk("http-slow", " over HTTP at 20 Mbit/s", Server.HTTP_HIVE)
                .task(100_000, "rows", MIXED)
                .megabits(20)
                .goal(2.5),
            hiveOneRow("http-one-row", " over HTTP", Server.HTTP_HIVE),
            hiveBulk("kerberos-bulk", " over Kerberos `auth-conf`", Server.KERBEROS_HIVE),
            hiveOneRow("kerberos-one-row", " over Kerberos `auth-conf`", Server.KERBEROS_HIVE));
    return Stream.concat(plain.stream().map(workload -> workload.on(Server.HIVE)), secured)
        .toList();
  }

  private static Workload hiveBulk(String name, String link, Server server) {
    return new Workload(name, "Mixed rows" + link + ", 20 ms away")
        .on(server)
        .bulk(HIVE_ROWS, MIXED)
        .far()
        .runs(3)
        .pacedByOthers()
        .goal(3);
  }

  private static Workload hiveOneRow(String name, String link, Server server) {
    return new Workload(name, "One row" + link + ", 20 ms away")
        .on(server)
        .task(10, "queries", oneRowQueries())
        .far()
        .pacedByOthers();
  }

  private static List<Workload> impala() {
    return List.of(
        new Workload("impala-one-row", "One row, 20 ms away")
            .on(Server.IMPALA_CURRENT)
            .task(10, "queries", oneRowQueries())
            .far(),
        new Workload("impala-near", "Mixed rows, unframed")
            .on(Server.IMPALA_CURRENT)
            .bulk(1_000_000, MIXED),
        new Workload("impala-batches", "Mixed rows from Impala 3.4, 20 ms away")
            .on(Server.IMPALA_3_4)
            .bulk(1_000_000, MIXED)
            .apacheLimit(200_000)
            .far()
            .runs(3)
            .goal(3),
        new Workload("impala-spooled", "Mixed rows, spooled, 20 ms away")
            .on(Server.IMPALA_CURRENT)
            .bulk(1_000_000, MIXED)
            .apacheLimit(200_000)
            .far()
            .runs(3)
            .goal(3));
  }

  static Stream<Workload> all() {
    return GROUPS.stream().flatMap(group -> group.workloads().stream());
  }

  static Workload named(String name) {
    return all().filter(workload -> workload.name.equals(name)).findAny().orElseThrow();
  }
}
