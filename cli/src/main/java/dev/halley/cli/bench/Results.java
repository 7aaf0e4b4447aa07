package dev.halley.cli.bench;

import com.google.common.math.Quantiles;
import dev.halley.cli.common.TextTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The measured times. A query that fails or is wrong on any engine counts in no engine's total. */
final class Results {
  private final List<Engine> engines;
  private final List<String> queries;
  private final Map<Cell, List<Double>> seconds = new HashMap<>();
  private final Map<Cell, String> problems = new HashMap<>();
  private final Map<Engine, Long> peakBytes = new EnumMap<>(Engine.class);

  private record Cell(Engine engine, String query) {}

  Results(List<Engine> engines, List<String> queries) {
    this.engines = engines;
    this.queries = queries;
  }

  void addTime(Engine engine, String query, double time) {
    seconds.computeIfAbsent(new Cell(engine, query), cell -> new ArrayList<>()).add(time);
  }

  void addProblem(Engine engine, String query, String problem) {
    problems.putIfAbsent(new Cell(engine, query), problem);
  }

  void addMemory(Engine engine, long bytes) {
    peakBytes.merge(engine, bytes, Math::max);
  }

  boolean hasProblem(Engine engine) {
    return problems.keySet().stream().anyMatch(cell -> cell.engine() == engine);
  }

  List<Engine> engines() {
    return engines;
  }

  /** The queries that every engine answered rightly. */
  List<String> compared() {
    return queries.stream()
        .filter(query -> problems.keySet().stream().noneMatch(cell -> cell.query().equals(query)))
        .toList();
  }

  double median(Engine engine, String query) {
    return Quantiles.median().compute(times(engine, query));
  }

  double total(Engine engine) {
    return compared().stream().mapToDouble(query -> median(engine, query)).sum();
  }

  private List<Double> times(Engine engine, String query) {
    return seconds.getOrDefault(new Cell(engine, query), List.of());
  }

  /** A row that sums all the queries up: from their medians, and for each round. */
  private List<String> summary(String name, Function<DoubleStream, Double> combine) {
    List<String> compared = compared();
    return row(
        name,
        engine -> combine.apply(compared.stream().mapToDouble(query -> median(engine, query))),
        engine ->
            IntStream.range(0, times(engine, compared.get(0)).size())
                .mapToObj(
                    round ->
                        combine.apply(
                            compared.stream()
                                .mapToDouble(query -> times(engine, query).get(round))))
                .toList());
  }

  /** The engines that Halley is held against. */
  private List<Engine> rivals() {
    return engines.contains(Engine.HALLEY)
        ? engines.stream().filter(engine -> engine != Engine.HALLEY).toList()
        : List.of();
  }

  @Override
  public String toString() {
    List<String> header = new ArrayList<>(List.of("Query"));
    engines.forEach(engine -> header.add(engine.title() + " s"));
    rivals().forEach(rival -> header.addAll(List.of("vs " + rival.title(), "range")));
    TextTable table = new TextTable("lr", header);
    compared()
        .forEach(
            query ->
                table.add(
                    row(query, engine -> median(engine, query), engine -> times(engine, query))));
    if (!compared().isEmpty()) {
      table.add(summary("Total", DoubleStream::sum));
      table.add(
          summary(
              "Geometric mean", times -> Math.exp(times.map(Math::log).average().orElseThrow())));
    }
    StringBuilder text = new StringBuilder(table.toString());
    text.append(
        "\nTimes are medians. A ratio is how many times faster Halley is; its range is over the rounds.\n");
    List<String> memory =
        engines.stream().map(engine -> engine.title() + " " + memory(engine)).toList();
    text.append("Peak resident memory outside the heap: ")
        .append(String.join(", ", memory))
        .append(".\n");
    Map<String, String> sorted = new TreeMap<>();
    problems.forEach(
        (cell, problem) -> sorted.put(cell.query() + " on " + cell.engine().title(), problem));
    sorted.forEach(
        (cell, problem) ->
            text.append("\nLeft out: ").append(cell).append(": ").append(problem).append('\n'));
    text.append(problems.isEmpty() ? "Every answer equals Spark's.\n" : "");
    engines.stream()
        .filter(engine -> !engine.runsInSpark())
        .forEach(engine -> text.append(engine.title()).append("'s rows were only counted.\n"));
    return text.toString();
  }

  private List<String> row(
      String name, Function<Engine, Double> time, Function<Engine, List<Double>> rounds) {
    List<String> row = new ArrayList<>(List.of(name));
    engines.forEach(engine -> row.add(String.format(Locale.ROOT, "%.3f", time.apply(engine))));
    for (Engine rival : rivals()) {
      List<Double> theirs = rounds.apply(rival);
      List<Double> ours = rounds.apply(Engine.HALLEY);
      List<Double> ratios =
          IntStream.range(0, ours.size())
              .mapToObj(round -> theirs.get(round) / ours.get(round))
              .toList();
      row.add(String.format(Locale.ROOT, "%.2fx", time.apply(rival) / time.apply(Engine.HALLEY)));
      row.add(
          String.format(
              Locale.ROOT, "%.2f-%.2f", Collections.min(ratios), Collections.max(ratios)));
    }
    return row;
  }

  private String memory(Engine engine) {
    long bytes = peakBytes.getOrDefault(engine, 0L);
    return bytes == 0 ? "unknown" : (bytes >> 20) + " MiB";
  }
}
