package com.gridsum.jdbc.tests.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A line of differences.txt: the cases that it covers, under the title of their row in the docs.
 */
record KnownDifference(String title, Matrix matrix, List<Reference> references, String line) {
  private static final String SEPARATOR = " :: ";

  static List<KnownDifference> all() throws IOException {
    List<KnownDifference> all = new ArrayList<>();
    try (InputStream file = KnownDifference.class.getResourceAsStream("differences.txt")) {
      Matrix matrix = null;
      String title = null;
      for (String line : new String(file.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          matrix = Matrix.valueOf(line.replaceAll("\\W", "").toUpperCase(Locale.ROOT));
        } else if (line.startsWith("= ")) {
          title = line.substring(2);
        } else if (!line.isBlank() && !line.startsWith("#")) {
          String[] parts = line.split(SEPARATOR, 2);
          all.add(new KnownDifference(title, matrix, referencesNamed(parts[0]), parts[1]));
        }
      }
    }
    return all;
  }

  /** The name of one driver, or "Both". */
  static List<Reference> referencesNamed(String name) {
    List<Reference> named =
        Stream.of(Reference.values())
            .filter(reference -> name.equals("Both") || name.equals(reference.title))
            .toList();
    if (named.isEmpty()) {
      throw new IllegalArgumentException("No driver is named " + name);
    }
    return named;
  }

  /** The case's name, their answer and ours must each match their pattern whole. */
  boolean covers(Difference difference) {
    String[] patterns = line.split(SEPARATOR, 3);
    return Pattern.matches(patterns[0], difference.name())
        && Pattern.matches(patterns[1], difference.theirs())
        && Pattern.matches(patterns[2], difference.ours());
  }
}
