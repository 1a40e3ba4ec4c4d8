package com.gridsum.jdbc.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs this driver beside Apache's, prints the figures as Markdown and draws a chart of them. It
 * fails if the two read different values; a missed goal is only reported, since a busy machine can
 * cause one.
 */
public final class Bench {
  private static final List<String> ONLY =
      List.of(System.getProperty("bench.only", "").split(",", -1));
  private static final double SCALE = Double.parseDouble(System.getProperty("bench.scale", "1"));

  private final List<Comparison> comparisons = new ArrayList<>();
  private final List<String> belowGoal = new ArrayList<>();
  private final Servers servers;
  private String lastHeading;

  private Bench(Servers servers) {
    this.servers = servers;
  }

  public static void main(String[] args) throws Exception {
    requireKnownNames();
    Instant start = Instant.now();
    try (Servers servers = new Servers(scaled(Workloads.HIVE_ROWS))) {
      Bench bench = new Bench(servers);
      bench.compare();
      bench.measureAlone();
      Files.writeString(Path.of(System.getProperty("bench.chart")), Chart.of(bench.comparisons));
      System.out.println("\nBelow their goals: " + bench.belowGoal);
    }
    System.out.printf(
        "%nJava %s, %s %s, %d cores, scale %s, %d s in all.%n",
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        SCALE,
        Duration.between(start, Instant.now()).toSeconds());
  }

  private void compare() throws Exception {
    if (isWanted(ColdStart.NAME)) {
      report("Starting", List.of(ColdStart.run(servers.replay().url())));
    }
    if (isWanted(Export.NAME)) {
      report("Starting", List.of(Export.run(servers.replay().url(), scaled(Export.ROWS))));
    }
    if (isWanted(FirstQueries.NAME)) {
      Target hive = servers.target(Workload.Server.HIVE);
      report("Starting", List.of(FirstQueries.run(scaled(Workloads.HIVE_ROWS), hive)));
    }
    for (Workloads.Group group : Workloads.GROUPS) {
      for (Workload workload : group.workloads()) {
        if (isWanted(workload.name)) {
          report(
              group.heading(),
              Race.run(workload, scaled(workload.size), servers.target(workload.server)));
        }
      }
    }
    for (MemoryCase streaming : MemoryCase.ALL) {
      if (isWanted(streaming.name()) && MemoryCase.isMeasurable()) {
        print(
            "Memory",
            MemoryCase.HEADER,
            streaming.measure(servers.replay().url(), scaled(streaming.size())));
      }
    }
  }

  private void measureAlone() throws Exception {
    for (Scaling scaling : Scaling.ALL) {
      if (isWanted(scaling.name())) {
        print("Large inputs", Scaling.HEADER, scaling.measure(servers.replay().url()));
      }
    }
    for (PythonCase python : PythonCase.ALL) {
      if (isWanted(python.name())) {
        PythonCase.Result result = python.measure(servers, scaled(python.size()));
        print("Python", PythonCase.HEADER, result.rows());
        if (!result.isMet()) {
          belowGoal.add(python.name());
        }
      }
    }
    if (isWanted(Switchover.NAME)) {
      System.out.println(
          "\n### Failover\n\n" + Switchover.measure(servers.target(Workload.Server.HIVE).port()));
    }
  }

  private void report(String heading, List<Comparison> results) {
    comparisons.addAll(results);
    results.stream().filter(each -> !each.isMet()).forEach(each -> belowGoal.add(each.name()));
    results.forEach(result -> print(heading, SpeedTable.HEADER, SpeedTable.row(result)));
  }

  private void print(String heading, String header, String row) {
    if (!heading.equals(lastHeading)) {
      System.out.println("\n### " + heading + "\n\n" + header);
      lastHeading = heading;
    }
    System.out.println(row);
  }

  private static void requireKnownNames() {
    List<String> names =
        new ArrayList<>(List.of(ColdStart.NAME, Export.NAME, FirstQueries.NAME, Switchover.NAME));
    Workloads.all().forEach(workload -> names.add(workload.name));
    MemoryCase.ALL.forEach(streaming -> names.add(streaming.name()));
    Scaling.ALL.forEach(scaling -> names.add(scaling.name()));
    PythonCase.ALL.forEach(python -> names.add(python.name()));
    for (String prefix : ONLY) {
      if (names.stream().noneMatch(name -> name.startsWith(prefix))) {
        throw new IllegalArgumentException("bench.only: no \"" + prefix + "\" among " + names);
      }
    }
  }

  private static boolean isWanted(String name) {
    return ONLY.stream().anyMatch(name::startsWith);
  }

  private static int scaled(int size) {
    return (int) Math.max(1, Math.round(size * SCALE));
  }
}
