package com.gridsum.jdbc.bench;

import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a JVM needs to use Arrow's Java library. */
final class ArrowJars {
  static final String OPENS = "--add-opens=java.base/java.nio=ALL-UNNAMED";

  private static final String NEEDED = "(arrow|flatbuffers|jackson|slf4j)-.*\\.jar";

  private ArrowJars() {}

  /** From the benchmark's own class path. */
  static Path[] paths() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(Path::of)
        .filter(entry -> entry.getFileName().toString().matches(NEEDED))
        .toArray(Path[]::new);
  }
}
