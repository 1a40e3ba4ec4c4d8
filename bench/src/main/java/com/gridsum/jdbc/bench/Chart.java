package com.gridsum.jdbc.bench;

import java.util.List;
import java.util.Locale;

/** Draws the comparisons that have a caption as bars, in SVG. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int LEFT = 290;
  private static final int RIGHT = 60;
  private static final int TOP = 52;
  private static final int ROW = 34;
  private static final int BAR = 12;
  private static final String DEFAULTS = "#1f6feb";
  private static final String BEST = "#e08a1e";

  private final StringBuilder svg = new StringBuilder();
  private final double pixelsPerRatio;

  private Chart(double largestRatio) {
    pixelsPerRatio = (WIDTH - LEFT - RIGHT) / largestRatio;
  }

  static String of(List<Comparison> all) {
    List<Comparison> shown = all.stream().filter(result -> result.caption() != null).toList();
    return new Chart(shown.stream().mapToDouble(Comparison::overDefaults).reduce(2, Math::max))
        .draw(shown);
  }

  private String draw(List<Comparison> shown) {
    int bottom = TOP + ROW * shown.size();
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>",
        WIDTH, bottom + 26);
    add("<rect width='100%%' height='100%%' fill='white'/>");
    add("<text x='12' y='24' font-weight='bold'>Times the speed of Apache hive-jdbc</text>");
    legend(LEFT, DEFAULTS, "at its defaults");
    legend(LEFT + 140, BEST, "at its best");
    for (int ratio : List.of(1, 2)) {
      double x = LEFT + ratio * pixelsPerRatio;
      add("<path d='M%.1f %dV%d' stroke='#bbb'/>", x, TOP - 8, bottom);
      add(
          "<text x='%.1f' y='%d' text-anchor='middle' fill='#666'>%dx</text>",
          x, bottom + 16, ratio);
    }
    int y = TOP;
    for (Comparison result : shown) {
      add(
          "<text x='%d' y='%d' text-anchor='end'>%s</text>",
          LEFT - 8, y + BAR + 5, result.caption());
      bar(y, DEFAULTS, result.overDefaults());
      bar(y + BAR + 1, BEST, result.overBest());
      y += ROW;
    }
    add("</svg>");
    return svg.toString();
  }

  private void legend(int x, String colour, String text) {
    add("<rect x='%d' y='13' width='%d' height='%d' fill='%s'/>", x, BAR, BAR, colour);
    add("<text x='%d' y='24'>%s</text>", x + BAR + 6, text);
  }

  private void bar(int y, String colour, double ratio) {
    double width = ratio * pixelsPerRatio;
    add("<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>", LEFT, y, width, BAR, colour);
    add("<text x='%.1f' y='%d' font-size='11'>%.1f</text>", LEFT + width + 5, y + BAR - 2, ratio);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's jar is not a dependency.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
