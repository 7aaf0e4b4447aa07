package dev.halley.cli.bench;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Draws the totals as horizontal bars, and below them each query's times. */
final class Chart {
  private static final int MIN_WIDTH = 860;
  private static final int LEFT = 64;
  private static final int RIGHT = 20;
  private static final int TOTAL_BAR = 26;
  private static final int PLOT_HEIGHT = 220;

  private final Results results;
  private final List<Engine> engines;
  private final List<String> queries;
  private final int width;
  private final StringBuilder svg = new StringBuilder();

  private Chart(Results results) {
    this.results = results;
    engines = results.engines();
    queries = results.compared();
    width = Math.max(MIN_WIDTH, LEFT + RIGHT + queries.size() * 34);
  }

  /** The title and the names of queries are Halley's own, and need no escaping. */
  static String svg(String title, Results results) {
    return new Chart(results).draw(title);
  }

  private String draw(String title) {
    int plotTop = 76 + engines.size() * TOTAL_BAR;
    int height = plotTop + PLOT_HEIGHT + 30;
    svg.append(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%s\" height=\"%s\" font-family=\"sans-serif\" font-size=\"12\">\n<title>%s</title>\n"
            .formatted(width, height, title));
    box(0, 0, width, height, "#ffffff");
    text(LEFT, 22, "start", "<tspan font-size=\"15\" font-weight=\"bold\">" + title + "</tspan>");
    totals(36);
    text(LEFT, plotTop - 12, "start", "Seconds for each query; lower is better");
    eachQuery(plotTop + PLOT_HEIGHT);
    return svg.append("</svg>\n").toString();
  }

  private void totals(int top) {
    double longest = engines.stream().mapToDouble(results::total).max().orElseThrow();
    for (int i = 0; i < engines.size(); i++) {
      Engine engine = engines.get(i);
      double length = (MIN_WIDTH - LEFT - RIGHT - 100) * results.total(engine) / longest;
      int y = top + i * TOTAL_BAR;
      text(LEFT - 8, y + 15, "end", engine.title());
      box(LEFT, y, length, TOTAL_BAR - 6, colour(engine));
      text(
          LEFT + length + 6,
          y + 15,
          "start",
          String.format(Locale.ROOT, "%.1f s in total", results.total(engine)));
    }
  }

  private void eachQuery(int bottom) {
    double longest =
        queries.stream()
            .flatMapToDouble(
                query -> engines.stream().mapToDouble(engine -> results.median(engine, query)))
            .max()
            .orElseThrow();
    BigDecimal step = gridStep(longest);
    int lines = (int) Math.ceil(longest / step.doubleValue());
    double scale = PLOT_HEIGHT / (lines * step.doubleValue());
    for (int line = 0; line <= lines; line++) {
      BigDecimal value = step.multiply(BigDecimal.valueOf(line));
      double y = bottom - value.doubleValue() * scale;
      box(LEFT, y, width - LEFT - RIGHT, 1, "#e3e3e3");
      text(LEFT - 8, y + 4, "end", value.toPlainString());
    }
    double slot = (width - LEFT - RIGHT) / (double) queries.size();
    double bar = slot * 0.8 / engines.size();
    for (int q = 0; q < queries.size(); q++) {
      for (int e = 0; e < engines.size(); e++) {
        double length = results.median(engines.get(e), queries.get(q)) * scale;
        box(
            LEFT + (q + 0.1) * slot + e * bar,
            bottom - length,
            bar - 1,
            length,
            colour(engines.get(e)));
      }
      text(LEFT + (q + 0.5) * slot, bottom + 17, "middle", queries.get(q));
    }
  }

  /** One, two or five times a power of ten, so that at most five steps reach the longest bar. */
  private static BigDecimal gridStep(double longest) {
    int power = (int) Math.floor(Math.log10(longest / 5));
    double needed = longest / 5 / Math.pow(10, power);
    return BigDecimal.valueOf(needed <= 1 ? 1 : needed <= 2 ? 2 : needed <= 5 ? 5 : 10, -power)
        .stripTrailingZeros();
  }

  private static String colour(Engine engine) {
    return switch (engine) {
      case SPARK -> "#b4b9c0";
      case COMET -> "#e69f00";
      case HALLEY -> "#0072b2";
      case SAIL -> "#cc79a7";
      case DUCKDB -> "#009e73";
    };
  }

  private void box(double x, double y, double across, double down, String colour) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n",
            x,
            y,
            across,
            down,
            colour));
  }

  private void text(double x, double y, String anchor, String content) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n",
            x,
            y,
            anchor,
            content));
  }
}
