package com.gridsum.jdbc.bench;

import com.gridsum.jdbc.fixtures.ChildJvm;
import java.nio.file.Path;

/** The two jars that are compared. */
enum Driver {
  APACHE("bench.apache"),
  OURS("bench.ours");

  private final String jarProperty;

  Driver(String jarProperty) {
    this.jarProperty = jarProperty;
  }

  /** A JVM with this driver as its only library. */
  ChildJvm jvm(Class<?> main) {
    return jvm(ChildJvm.of(main));
  }

  ChildJvm jvm(ChildJvm bare) {
    ChildJvm jvm = bare.classPath(Path.of(System.getProperty(jarProperty)));
    String flags = System.getProperty("bench.flags", "").strip();
    return flags.isEmpty() ? jvm : jvm.flags(flags.replace("{driver}", name()).split(" +", -1));
  }
}
