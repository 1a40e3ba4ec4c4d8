package com.gridsum.jdbc.bench;

import com.gridsum.jdbc.bench.WorkerProcess.Pass;
import com.gridsum.jdbc.fixtures.Proxy;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** Times one workload in two warm JVMs, which take turns so that noise falls on both alike. */
final class Race {
  private static final Duration WARM_UP_TIME = Duration.ofMillis(1500);

  private final Workload workload;
  private final int size;
  private final int apacheSize;
  private final List<Pass> apachePasses = new ArrayList<>();
  private final List<Pass> tunedPasses = new ArrayList<>();
  private final List<Pass> ourPasses = new ArrayList<>();
  private String tuning = "";

  private Race(Workload workload, int size) {
    this.workload = workload;
    this.size = size;
    apacheSize = Math.min(size, workload.apacheLimit);
  }

  static List<Comparison> run(Workload workload, int size, Target target) throws IOException {
    Race race = new Race(workload, size);
    try (Proxy proxy =
            Proxy.to(target.port()).delay(workload.roundTrip).throttle(workload.bitsPerSecond);
        WorkerProcess apache = new WorkerProcess(Driver.APACHE, workload, target);
        WorkerProcess ours = new WorkerProcess(Driver.OURS, workload, target)) {
      String near = target.url(target.port());
      race.run(apache, ours, near, workload.roundTrip.isZero() ? near : target.url(proxy.port()));
    }
    return race.results();
  }

  private void run(WorkerProcess apache, WorkerProcess ours, String near, String url)
      throws IOException {
    // Distance would make warming up longer and no better.
    warmUp(apache, near, apacheSize);
    warmUp(ours, near, size);
    chooseTuning(apache, url);
    double factor = (double) size / apacheSize;
    for (int run = 0; run < workload.runs; run++) {
      Pass plain = apache.time(url, apacheSize).times(factor);
      apachePasses.add(plain);
      tunedPasses.add(tuning.isEmpty() ? plain : apache.time(url + ";" + tuning, size));
      ourPasses.add(ours.time(url, size));
    }
    // Last, since a second kind of sink changes what the JIT makes of the loop.
    if (apache.checksum(near, apacheSize) != ours.checksum(url, apacheSize)) {
      throw new IllegalStateException("The drivers read different values in " + workload.name);
    }
  }

  private static void warmUp(WorkerProcess worker, String url, int size) throws IOException {
    // The first pass also pays for the JVM's start, so the clock starts after it.
    worker.time(url, size);
    Instant end = Instant.now().plus(WARM_UP_TIME);
    do {
      worker.time(url, size);
    } while (Instant.now().isBefore(end));
  }

  /** A tuning may run code that is not compiled yet, so each has two tries. */
  private void chooseTuning(WorkerProcess apache, String url) throws IOException {
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 2; round++) {
      for (String keys : workload.tunings) {
        long nanos = apache.time(url + ";" + keys, Math.max(1, apacheSize / 2)).wallNanos();
        if (nanos < least) {
          least = nanos;
          tuning = keys;
        }
      }
    }
  }

  private List<Comparison> results() {
    String work = String.format(Locale.ROOT, "%s: %,d %s", workload.title, size, workload.unit);
    if (apacheSize < size) {
      work +=
          String.format(
              Locale.ROOT, "; Apache's time at its defaults is multiplied from %,d", apacheSize);
    }
    Comparison wall = compare(work, workload.caption, Pass::wallNanos, workload.goal);
    return workload.showsCpu
        ? List.of(wall, compare("The same, client CPU", null, Pass::cpuNanos, Goal.CLIENT_CPU))
        : List.of(wall);
  }

  private Comparison compare(String work, String caption, ToLongFunction<Pass> measure, Goal goal) {
    return new Comparison(
        workload.name,
        work,
        caption,
        timing(apachePasses, measure),
        timing(tunedPasses, measure),
        tuning,
        timing(ourPasses, measure),
        goal);
  }

  private static Timing timing(List<Pass> passes, ToLongFunction<Pass> measure) {
    return new Timing(passes.stream().map(measure::applyAsLong).toList());
  }
}
