package com.gridsum.jdbc.tests.differential;

/** A case that the other driver answers, and this one answers otherwise or not at all. */
record Difference(String name, String theirs, String ours) {
  @Override
  public String toString() {
    return name + " :: " + theirs + " :: " + ours;
  }
}
