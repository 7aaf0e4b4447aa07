package dev.halley.testkit.fuzz;

import dev.halley.engine.MemoryPeaks;
import dev.halley.serde.Settings;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.classic.SparkSession;

/**
 * Compares Halley with Spark on random whole queries, under random settings and mixes of engines.
 */
public final class PlanFuzzer implements AutoCloseable {
  /** Spark's small table in front of its aggregates gives an order that Halley does not follow. */
  private static final Map<String, String> FIXED =
      Map.of("spark.sql.codegen.aggregate.map.twolevel.enabled", "false");

  private static final List<Map.Entry<String, String>> VARIED =
      List.of(
          Map.entry("spark.sql.adaptive.enabled", "false"),
          Map.entry("spark.sql.codegen.wholeStage", "false"),
          Map.entry("spark.sql.ansi.enabled", "false"),
          Map.entry("spark.sql.sort.enableRadixSort", "false"),
          Map.entry("spark.sql.autoBroadcastJoinThreshold", "-1"),
          Map.entry("spark.sql.autoBroadcastJoinThreshold", "1"),
          Map.entry("spark.sql.adaptive.coalescePartitions.enabled", "false"),
          Map.entry("spark.sql.objectHashAggregate.sortBased.fallbackThreshold", "3"),
          Map.entry("spark.halley.batchSize", "5"),
          Map.entry("spark.halley.memory.limit", "1"),
          Map.entry("spark.halley.rows.alwaysConvert", "true"));

  private static final List<String> OPERATORS =
      List.of(
          "FileSourceScanExec",
          "ProjectExec",
          "FilterExec",
          "HashAggregateExec",
          "ShuffleExchangeExec",
          "SortExec",
          "BroadcastHashJoinExec",
          "SortMergeJoinExec",
          "WindowExec",
          "SampleExec",
          "GenerateExec",
          "BroadcastNestedLoopJoinExec",
          "UnionExec",
          "LocalLimitExec");

  /** The limit of a heavy run, under which a batch is full at 256 KiB. */
  private static final long HEAVY_LIMIT = 16 << 20;

  /** An operator's least working set is never refused, and a batch may end with a large row. */
  private static final MemoryPeaks BOUNDS = new MemoryPeaks(HEAVY_LIMIT / 2 * 3, 2 << 20);

  private static final int CONFIRMING_RUNS = 19;
  private static final int SHRINKING_RUNS = 3;

  private final Differential sql;
  private final boolean heavy;
  private final Dice dice;
  private final RelationDraws draws;
  private MemoryPeaks highest = new MemoryPeaks(0, 0);
  private long compared;
  private long failedOnSpark;

  private record Case(Relation query, Map<String, String> settings) {
    Stream<Case> smaller() {
      return Stream.concat(
          query.smaller().map(less -> new Case(less, settings)),
          settings.keySet().stream().map(this::without));
    }

    private Case without(String key) {
      Map<String, String> fewer = new TreeMap<>(settings);
      fewer.remove(key);
      return new Case(query, fewer);
    }
  }

  /**
   * Prepares a run, which the same seed repeats.
   *
   * @param heavy whether to draw large values and hot keys, and hold memory and batches to their
   *     bounds
   */
  public PlanFuzzer(SparkSession spark, long seed, boolean heavy) {
    this.heavy = heavy;
    dice = new Dice(seed);
    draws = new RelationDraws(dice, heavy);
    sql = Differential.open(spark).run(draws.tables().toArray(String[]::new));
    FIXED.forEach(sql::set);
  }

  /** Runs one query on both engines. A difference comes shrunk, as a script for a SQL test. */
  public Optional<String> step() {
    Map<String, String> settings = new TreeMap<>();
    VARIED.stream()
        .filter(each -> dice.oneIn(4))
        .forEach(each -> settings.put(each.getKey(), each.getValue()));
    while (dice.oneIn(3)) {
      settings.put("spark.halley.operator." + dice.pick(OPERATORS) + ".enabled", "false");
    }
    if (heavy) {
      settings.put(Settings.MEMORY.key(), String.valueOf(HEAVY_LIMIT));
    }
    Case drawn = new Case(draws.next(heavy ? 1 + dice.nextInt(2) : 2 + dice.nextInt(3)), settings);
    MemoryPeaks.take();
    Optional<Outcome> outcome = run(drawn);
    MemoryPeaks peaks = MemoryPeaks.take();
    highest =
        new MemoryPeaks(
            Math.max(highest.counted(), peaks.counted()), Math.max(highest.batch(), peaks.batch()));
    outcome.ifPresent(
        each -> {
          compared++;
          failedOnSpark += each.expected() instanceof Answer.Failure ? 1 : 0;
        });
    if (heavy && (peaks.counted() > BOUNDS.counted() || peaks.batch() > BOUNDS.batch())) {
      return outcome.map(first -> script(drawn, first) + "-- " + peaks + " is past " + BOUNDS);
    }
    return outcome
        .filter(PlanFuzzer::differs)
        .filter(first -> differsAlways(drawn, CONFIRMING_RUNS))
        .map(first -> script(shrink(drawn), first));
  }

  /** The highest marks of any query. */
  public MemoryPeaks highest() {
    return highest;
  }

  /** How many queries have run on both engines. */
  public long compared() {
    return compared;
  }

  /** How many of those failed on Spark. Halley may skip the failing row, so they prove little. */
  public long failedOnSpark() {
    return failedOnSpark;
  }

  /** Empty if Spark rejects the query, as it does a random function in some places. */
  private Optional<Outcome> run(Case trial) {
    trial.settings().forEach(sql::set);
    try {
      return Optional.of(sql.compare(trial.query().sql(), 0));
    } catch (Exception e) {
      if (e instanceof AnalysisException) {
        return Optional.empty();
      }
      throw new IllegalStateException(
          "Planning failed for " + trial.settings() + "\n" + trial.query().sql(), e);
    } finally {
      trial.settings().keySet().forEach(sql.spark().conf()::unset);
    }
  }

  private static boolean differs(Outcome outcome) {
    return outcome.expected() instanceof Answer.Rows && outcome.difference().isPresent();
  }

  /** Adaptive execution plans by which stage ends first, so Spark may differ from itself. */
  private boolean differsAlways(Case trial, int runs) {
    return Stream.generate(() -> run(trial))
        .limit(runs)
        .allMatch(outcome -> outcome.filter(PlanFuzzer::differs).isPresent());
  }

  private Case shrink(Case trial) {
    for (Case less : trial.smaller().toList()) {
      if (differsAlways(less, SHRINKING_RUNS)) {
        return shrink(less);
      }
    }
    return trial;
  }

  private String script(Case trial, Outcome unshrunk) {
    String query = trial.query().sql();
    Outcome outcome = run(trial).filter(PlanFuzzer::differs).orElse(unshrunk);
    return Stream.of(
                draws.tables().stream()
                    .filter(table -> query.contains("FROM " + table.split(" ", -1)[2])),
                Stream.of(FIXED, trial.settings())
                    .flatMap(each -> each.entrySet().stream())
                    .map(setting -> "SET " + setting),
                Stream.of("-- route: accelerated\n" + query))
            .flatMap(statements -> statements)
            .collect(Collectors.joining(";\n", "", ";\n"))
        + outcome
            .difference()
            .orElse("")
            .lines()
            .limit(30)
            .map(line -> "-- " + line)
            .collect(Collectors.joining("\n"));
  }

  @Override
  public void close() {
    sql.close();
  }
}
