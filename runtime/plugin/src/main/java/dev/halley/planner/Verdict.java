package dev.halley.planner;

import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.serde.Operator;
import dev.halley.serde.PlanSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import dev.halley.serde.SupportLevel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** Which engine runs one operator. It starts from the operator alone, and can only gain reasons. */
final class Verdict {
  private final SparkPlan node;
  private final List<Reason> reasons = new ArrayList<>();
  private List<PlanTags.Dispatched> dispatched = List.of();
  private @Nullable UnaryOperator<SparkPlan> replace;

  private Verdict(SparkPlan node) {
    this.node = node;
  }

  static Verdict refused(SparkPlan node, Collection<Reason> reasons) {
    Verdict verdict = new Verdict(node);
    verdict.reasons.addAll(reasons);
    return verdict;
  }

  /** Asks the serdes of the operator and of its expressions. */
  static Verdict of(SparkPlan node, Registry registry, Settings settings) {
    Verdict verdict = new Verdict(node);
    try {
      registry
          .operator(node)
          .ifPresentOrElse(
              serde -> verdict.ask(serde, registry, settings),
              () -> verdict.reasons.addAll(registry.whyNoSerde(node)));
    } catch (RuntimeException | LinkageError e) {
      verdict.refuse(Backstop.reasonFor(e, node, settings));
    }
    return verdict;
  }

  private void ask(PlanSerde<SparkPlan> serde, Registry registry, Settings settings) {
    Switches.turnedOff(Settings.OPERATOR_ENABLED.forClass(serde.getClassName()), node, settings)
        .ifPresent(reasons::add);
    SupportLevel<Operator> level =
        Switches.levelOf(serde, node, settings, Settings.OPERATOR_INCOMPATIBLE);
    reasons.addAll(level.reasons());
    if (!(level instanceof SupportLevel.Compatible<Operator> compatible)) {
      return;
    }
    ExpressionRouter router =
        new ExpressionRouter(registry, settings, () -> serde.sharedExpressions(node, settings));
    Conversion<Operator> conversion = router.route(compatible.conversion(), Scope.of(node));
    if (conversion instanceof Conversion.Accepted<Operator> accepted) {
      dispatched = router.dispatched();
      replace =
          live ->
              SerdeFailure.blaming(serde, () -> serde.createExec(live, accepted.convert().get()));
    } else {
      reasons.addAll(((Conversion.Refused<Operator>) conversion).reasons());
    }
  }

  SparkPlan node() {
    return node;
  }

  boolean isAccepted() {
    return replace != null && reasons.isEmpty();
  }

  void refuse(Reason reason) {
    reasons.add(reason);
  }

  void record() {
    if (isAccepted()) {
      PlanTags.accept(node, dispatched);
    } else {
      PlanTags.refuse(node, reasons);
    }
  }

  /**
   * Converts {@code live}, which is the operator with its children replaced, if it was accepted.
   */
  Optional<SparkPlan> replacement(SparkPlan live) {
    return Optional.ofNullable(isAccepted() ? replace : null)
        .map(convert -> Scala.withTagsOf(live, convert.apply(live)));
  }
}
