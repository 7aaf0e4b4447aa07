package dev.halley.planner;

import dev.halley.exec.Decisions;
import dev.halley.exec.Scala;
import dev.halley.serde.Input;
import dev.halley.serde.Operator;
import dev.halley.serde.PlanSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import dev.halley.serdes.SharedSubexpressions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** The decision for one operator. It starts from the operator alone, and can only gain reasons. */
final class Verdict {
  private final SparkPlan node;
  private final List<Reason> reasons = new ArrayList<>();
  private List<Decisions.Dispatched> dispatched = List.of();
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
              () -> verdict.refuse(registry.whyNoSerde(node)));
    } catch (RuntimeException e) {
      verdict.refuse(Backstop.reasonFor(e, node, settings));
    }
    return verdict;
  }

  @SuppressWarnings("unchecked") // The registry found the serde by the node's class.
  private void ask(PlanSerde<?> serde, Registry registry, Settings settings) {
    Support.turnedOff(Settings.OPERATOR_ENABLED.forClass(serde.getClassName()), node, settings)
        .ifPresent(reasons::add);
    Support<Operator> support = Support.of(serde, node, settings, Settings.OPERATOR_INCOMPATIBLE);
    reasons.addAll(support.reasons());
    Input<Operator> conversion = support.conversion();
    if (conversion == null) {
      return;
    }
    ExpressionRouter router =
        new ExpressionRouter(
            registry,
            settings,
            () ->
                node instanceof ProjectExec project
                    ? SharedSubexpressions.of(project, settings.sql())
                    : List.of());
    Route<Operator> route = router.route(conversion, Scope.of(node));
    if (route instanceof Route.Accepted<Operator> accepted) {
      dispatched = router.dispatched();
      replace = live -> ((PlanSerde<SparkPlan>) serde).createExec(live, accepted.convert().get());
    } else {
      reasons.addAll(((Route.Refused<Operator>) route).reasons());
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
      Decisions.accept(node, dispatched);
    } else {
      Decisions.refuse(node, reasons);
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
