package com.gridsum.jdbc;

import java.util.OptionalDouble;

/** How far a statement is. */
public final class QueryProgress {
  /** Where a statement is. */
  public enum Stage {
    /** The server has not accepted it yet. */
    COMPILING,
    /** It waits for its turn on the server. */
    QUEUED,
    RUNNING,
    /** Its rows are being fetched. */
    FETCHING,
    /** It has succeeded, failed or been stopped. */
    ENDED
  }

  private final Stage stage;
  private final double fraction;

  /** The fraction is NaN where it is not known. */
  public QueryProgress(Stage stage, double fraction) {
    this.stage = stage;
    this.fraction = fraction;
  }

  public Stage getStage() {
    return stage;
  }

  /** From 0 to 1, where the server tells it: Hive on Tez, Impala and Kyuubi. */
  public OptionalDouble getFraction() {
    return Double.isNaN(fraction) ? OptionalDouble.empty() : OptionalDouble.of(fraction);
  }

  @Override
  public String toString() {
    return Double.isNaN(fraction) ? stage.name() : stage + " " + (int) (fraction * 100) + "%";
  }
}
