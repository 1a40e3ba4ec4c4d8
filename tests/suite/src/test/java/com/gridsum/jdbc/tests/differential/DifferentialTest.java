package com.gridsum.jdbc.tests.differential;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.gridsum.jdbc.tests.DriverJar;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Wherever a driver that this one replaces succeeds, this one gives the same answer, or the
 * difference is in differences.txt and has a row in docs/moving.md.
 */
class DifferentialTest {
  private static final boolean FULL = System.getProperty("full") != null;

  /** Picks the setters' cases of an ordinary run; -Dseed=2 picks others. */
  private static final String SEED = System.getProperty("seed", FULL ? Probe.WHOLE : "1");

  /** With fewer answers the reference did not work, and agreeing with it would prove nothing. */
  private static final Map<Matrix, Integer> MIN_ANSWERS =
      Map.of(
          Matrix.SETTERS, SEED.equals(Probe.WHOLE) ? 1400 : 100,
          Matrix.GETTERS, 2800,
          Matrix.METADATA, 1500,
          Matrix.URLS, 85,
          Matrix.LIFECYCLE, 600);

  @Test
  void theDocsHaveARowForEachKnownDifferenceAndNoOther() throws Exception {
    Set<String> known = new TreeSet<>();
    for (KnownDifference difference : KnownDifference.all()) {
      difference.references().forEach(from -> known.add(difference.title() + ", " + from));
    }
    String page = Files.readString(DriverJar.path().resolve("../../../docs/moving.md").normalize());
    String section = page.split("\n## Differences\n", 2)[1].split("\n## ", 2)[0];
    Set<String> documented = new TreeSet<>();
    for (String row : section.lines().filter(line -> line.startsWith("| ")).toList()) {
      String[] cells =
          row.substring("| ".length(), row.length() - " |".length()).split(" \\| ", -1);
      if (!cells[0].equals("Difference")) {
        assertEquals(4, cells.length, row);
        assertFalse(cells[2].isBlank() || cells[3].isBlank(), row);
        KnownDifference.referencesNamed(cells[1])
            .forEach(from -> documented.add(cells[0] + ", " + from));
      }
    }
    assertEquals(String.join("\n", known), String.join("\n", documented));
  }

  @Nested
  class ApacheOnHive extends Suite {
    ApacheOnHive() {
      super(Reference.APACHE);
    }
  }

  @Nested
  @Tag("full")
  class KyuubiOnSpark extends Suite {
    KyuubiOnSpark() {
      super(Reference.KYUUBI);
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Suite {
    private final Reference reference;
    private Site site;

    Suite(Reference reference) {
      this.reference = reference;
    }

    @BeforeAll
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void start(@TempDir Path folder) throws Exception {
      site = new Site(reference, folder);
      site.start();
      if (FULL && reference == Reference.APACHE) {
        site.addSecuredHives();
      }
    }

    @AfterAll
    void stop() {
      site.close();
    }

    @ParameterizedTest
    @EnumSource(Matrix.class)
    @Timeout(value = 12, unit = TimeUnit.MINUTES)
    void theDifferencesAreTheKnownOnes(Matrix matrix) throws Exception {
      Site.Comparison comparison = site.compare(matrix, SEED);
      List<Difference> found = comparison.differences();
      int answered = comparison.theirs().successes().size();
      System.out.printf(
          "%s, %s: %d cases, %d answered, %d differ%n",
          reference.title, matrix, comparison.theirs().size(), answered, found.size());
      List<KnownDifference> known =
          KnownDifference.all().stream()
              .filter(entry -> entry.matrix() == matrix && entry.references().contains(reference))
              .toList();
      boolean ranWhole = FULL ? SEED.equals(Probe.WHOLE) : !Matrix.SAMPLED.contains(matrix);
      assertAll(
          () -> assertTrue(answered >= MIN_ANSWERS.get(matrix), answered + " answers"),
          () ->
              assertNone(
                  "Mend these, or list them",
                  found.stream()
                      .filter(difference -> known.stream().noneMatch(it -> it.covers(difference)))
                      .toList()),
          () ->
              assertNone(
                  "These are listed, but no case differs so",
                  known.stream()
                      .filter(entry -> ranWhole && found.stream().noneMatch(entry::covers))
                      .map(KnownDifference::line)
                      .toList()));
    }

    private static void assertNone(String what, List<?> items) {
      assertTrue(
          items.isEmpty(),
          () ->
              items.stream()
                  .map(String::valueOf)
                  .collect(Collectors.joining("\n", what + ":\n", "")));
    }
  }
}
