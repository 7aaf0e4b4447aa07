package dev.halley.testkit.fuzz;

import dev.halley.planner.Registry;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.SerdeKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;

/** Compares Halley with Spark on random expressions, drawn from what the serdes declare. */
public final class Fuzzer {
  private final Rig rig;
  private final Dice dice;
  private final TrialDraws draws;
  private final List<Target> targets;
  private final Deque<Target> round = new ArrayDeque<>();
  private final Set<SerdeKey> reached = new HashSet<>();
  private long compared;
  private long onKernels;

  /**
   * Prepares a run, which the same arguments repeat.
   *
   * @param spark a session with Halley on
   * @param functions chooses, by their SQL names, the functions to call
   */
  public Fuzzer(SparkSession spark, long seed, Predicate<String> functions) {
    this(spark, seed, (rig, dice) -> Targets.find(rig, dice, functions));
  }

  /** Prepares a run that varies the arguments of these calls. */
  public static Fuzzer ofExamples(SparkSession spark, long seed, List<String> calls) {
    return new Fuzzer(spark, seed, (rig, dice) -> Targets.ofExamples(rig, dice, calls));
  }

  private Fuzzer(SparkSession spark, long seed, BiFunction<Rig, Dice, List<Target>> find) {
    rig = new Rig(spark);
    dice = new Dice(seed);
    draws = new TrialDraws(dice);
    targets = find.apply(rig, dice);
    // A short run should still meet every serde.
    Collections.shuffle(targets, dice);
    Set<SerdeKey> seen = new HashSet<>();
    targets.stream().filter(target -> seen.add(target.serde)).forEach(round::add);
  }

  /** Whether any of the chosen functions has a native route. */
  public boolean hasWork() {
    return !targets.isEmpty();
  }

  /** Draws one query and runs it on both engines. */
  public Optional<Difference> step() {
    if (round.isEmpty()) {
      startRound();
    }
    Trial trial = draws.next(round.remove());
    try {
      return run(trial);
    } catch (RuntimeException e) {
      throw new IllegalStateException("Planning failed for\n" + trial.script(), e);
    }
  }

  private Optional<Difference> run(Trial trial) {
    Rig.Query query = rig.plan(trial).filter(each -> each.fallbackReasons().isEmpty()).orElse(null);
    if (query == null) {
      return Optional.empty();
    }
    var type = query.resultType();
    Optional<Difference> difference = compare(query);
    if (difference.isEmpty() && type.equals(DataTypes.BooleanType) && dice.oneIn(3)) {
      Trial filter = new Trial(trial.term(), true, trial.rows(), trial.settings());
      difference = rig.plan(filter).flatMap(this::compare);
    }
    if (difference.isEmpty() && dice.oneIn(4)) {
      difference = draws.withTrap(trial).flatMap(rig::plan).flatMap(this::compare);
    }
    if (difference.isEmpty()) {
      draws.remember(trial.term(), type);
    }
    return difference.map(found -> found.shrink(rig));
  }

  /** How many queries have run on both engines. */
  public long compared() {
    return compared;
  }

  /** How many of those ran on kernels alone. */
  public long onKernels() {
    return onKernels;
  }

  /** The scalar serdes with a native route that no query has taken yet. */
  public List<String> unreached() {
    return Registry.get().functions().stream()
        .filter(serde -> serde instanceof ExpressionSerde<?>)
        .filter(serde -> !serde.declarations().overloads().isEmpty())
        .filter(serde -> !reached.contains(serde.key()))
        .map(NodeSerde::getClassName)
        .distinct()
        .sorted()
        .toList();
  }

  private Optional<Difference> compare(Rig.Query query) {
    compared++;
    if (query.dispatched().isEmpty() && query.fallbackReasons().isEmpty()) {
      onKernels++;
      query
          .expressions()
          .forEach(
              node -> Registry.get().function(node).ifPresent(serde -> reached.add(serde.key())));
    }
    return Difference.find(query);
  }

  /** A target with many combinations gets more turns, but not so many that it starves the rest. */
  private void startRound() {
    List<Target> turns = new ArrayList<>();
    for (Target target : targets) {
      int count = (int) Math.min(20, Math.ceil(Math.sqrt((double) target.combinations())));
      turns.addAll(Collections.nCopies(count, target));
    }
    Collections.shuffle(turns, dice);
    round.addAll(turns);
  }
}
