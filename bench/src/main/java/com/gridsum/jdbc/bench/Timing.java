package com.gridsum.jdbc.bench;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The times of several passes, in nanoseconds. */
record Timing(List<Long> nanos) {
  double medianMillis() {
    List<Long> sorted = nanos.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2e6;
  }

  /** The median, and half the range. */
  String describe() {
    double halfRange = (Collections.max(nanos) - Collections.min(nanos)) / 2e6;
    return String.format(Locale.ROOT, "%,.0f ± %,.0f", medianMillis(), halfRange);
  }
}
