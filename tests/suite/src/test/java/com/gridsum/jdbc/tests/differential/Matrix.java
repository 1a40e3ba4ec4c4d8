package com.gridsum.jdbc.tests.differential;

import java.util.Locale;
import java.util.Set;

/** The parts of the comparison. */
enum Matrix {
  SETTERS,
  GETTERS,
  METADATA,
  URLS,
  LIFECYCLE;

  /** An ordinary run has a seeded part of the setters, and lacks the servers of some URLs. */
  static final Set<Matrix> SAMPLED = Set.of(SETTERS, URLS);

  void run(Probe probe) throws Exception {
    switch (this) {
      case SETTERS -> new SetterMatrix(probe).run();
      case GETTERS -> new GetterMatrix(probe).run();
      case METADATA -> new MetadataMatrix(probe).run();
      case URLS -> new UrlMatrix(probe).run();
      case LIFECYCLE -> new LifecycleMatrix(probe).run();
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
