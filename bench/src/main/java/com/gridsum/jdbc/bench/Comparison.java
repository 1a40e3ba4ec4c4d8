package com.gridsum.jdbc.bench;

/**
 * One workload's outcome. {@code best} is Apache's time with the URL keys {@code tuning}, which are
 * empty if none beat its defaults. {@code caption} is null unless the chart shows it.
 */
record Comparison(
    String name,
    String work,
    String caption,
    Timing apache,
    Timing best,
    String tuning,
    Timing ours,
    Goal goal) {
  Comparison {
    if (apache.medianMillis() <= best.medianMillis()) {
      best = apache;
      tuning = "";
    }
  }

  double overDefaults() {
    return apache.medianMillis() / ours.medianMillis();
  }

  double overBest() {
    return best.medianMillis() / ours.medianMillis();
  }

  /** CPU time comes in ticks, so a small run may read as none at all. */
  boolean isMet() {
    return ours.medianMillis() > 0
        && overDefaults() >= goal.overDefaults()
        && overBest() >= goal.overBest();
  }
}
