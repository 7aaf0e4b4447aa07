package dev.halley.planner;

import dev.halley.exec.HalleyExec;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.execution.SparkPlan;

/** The verdicts on all operators of a plan that are still open: not run, and not converted. */
final class Verdicts {
  private final IdentityHashMap<SparkPlan, Verdict> byNode = new IdentityHashMap<>();

  /** Parents before their children. */
  private final List<Verdict> all = new ArrayList<>();

  /** Operators that were accepted with the whole plan in view, of which this may be one stage. */
  private final Set<SparkPlan> promised = Collections.newSetFromMap(new IdentityHashMap<>());

  private int refusals;

  private Verdicts() {}

  /**
   * Decides a plan.
   *
   * @param keepTags whether earlier verdicts stand
   */
  static Verdicts of(SparkPlan plan, Settings settings, boolean keepTags) {
    Verdicts verdicts = new Verdicts();
    List<SparkPlan> operators = new ArrayList<>();
    collectOpen(plan, operators);
    Optional<Availability.Obstacle> obstacle = Availability.obstacle(operators, settings);
    for (SparkPlan operator : operators) {
      Set<Reason> earlier = keepTags ? PlanTags.reasons(operator) : Set.of();
      if (obstacle.isPresent()) {
        verdicts.add(Verdict.refused(operator, List.of(obstacle.get().reason())));
      } else if (!earlier.isEmpty()) {
        verdicts.add(Verdict.refused(operator, earlier));
      } else {
        verdicts.add(
            Streams.refusal(operator)
                .map(reason -> Verdict.refused(operator, List.of(reason)))
                .orElseGet(() -> Verdict.of(operator, Registry.get(), settings)));
      }
      if (keepTags && PlanTags.isNative(operator)) {
        verdicts.promised.add(operator);
      }
    }
    if (obstacle.isEmpty() && !operators.isEmpty()) {
      verdicts.settle(plan, settings);
    }
    return verdicts;
  }

  /** Applies the rules that tie operators to each other, until none refuses any more. */
  private void settle(SparkPlan plan, Settings settings) {
    Partners partners = new Partners(this);
    UnseenRows unseen = new UnseenRows(this, settings);
    Twins twins = new Twins(this, plan);
    FusedUnions.settle(this, settings);
    int before;
    do {
      before = refusals;
      for (SparkPlan operator : operators()) {
        partners.settle(operator);
        unseen.settle(operator);
      }
      if (refusals == before && !settings.get(Settings.ALWAYS_CONVERT)) {
        Payoff.settle(this);
        Streams.settle(this);
      }
      if (refusals == before) {
        twins.settle();
      }
    } while (refusals > before);
    if (settings.get(Settings.STRICT)) {
      twins.requireAlike();
    }
  }

  private static void collectOpen(SparkPlan plan, List<SparkPlan> operators) {
    if (!PlanNodes.isPlumbing(plan) && !(plan instanceof HalleyExec)) {
      operators.add(plan);
    }
    Scala.list(plan.children()).forEach(child -> collectOpen(child, operators));
  }

  private void add(Verdict verdict) {
    // Spark may use one node object in two places of a plan.
    if (byNode.putIfAbsent(verdict.node(), verdict) == null) {
      all.add(verdict);
    }
  }

  List<SparkPlan> operators() {
    return all.stream().map(Verdict::node).toList();
  }

  /** Whether the operator is, or is going to be, native. */
  boolean isNative(SparkPlan operator) {
    Verdict verdict = byNode.get(operator);
    return verdict == null ? PlanTags.isNative(operator) : verdict.isAccepted();
  }

  boolean isOpen(SparkPlan operator) {
    return byNode.containsKey(operator);
  }

  boolean isPromised(SparkPlan operator) {
    return promised.contains(operator);
  }

  /** Leaves an operator to Spark, if it is still open. */
  void refuse(SparkPlan operator, Reason reason) {
    Verdict verdict = byNode.get(operator);
    if (verdict != null && verdict.isAccepted()) {
      verdict.refuse(reason);
      refusals++;
    }
  }

  void refuse(SparkPlan operator, Reason.Code code, String detail) {
    refuse(operator, Reason.of(code, operator, detail));
  }

  void refuseAll(Reason reason) {
    operators().forEach(operator -> refuse(operator, reason));
    operators().forEach(new Partners(this)::settle);
  }

  void record() {
    all.forEach(Verdict::record);
  }

  Optional<SparkPlan> replacement(SparkPlan decided, SparkPlan live) {
    return Optional.ofNullable(byNode.get(decided)).flatMap(verdict -> verdict.replacement(live));
  }
}
