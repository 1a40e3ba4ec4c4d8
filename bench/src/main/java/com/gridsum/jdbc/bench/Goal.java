package com.gridsum.jdbc.bench;

/** Multiples of the speed of Apache's driver: at its defaults, and at its best. */
record Goal(double overDefaults, double overBest) {
  static final Goal DRIVER_PACED = new Goal(2, 2);
  static final Goal PACED_BY_OTHERS = new Goal(1, 1);
  static final Goal CLIENT_CPU = new Goal(3, 2);
}
