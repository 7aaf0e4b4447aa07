package dev.halley.planner;

import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.exchange.Exchange;

/**
 * Exchanges that are equal on Spark stay equal here. Spark runs only one of them, and where their
 * rows are not deterministic, the answer depends on that.
 *
 * <p>Nearly every decision looks only at an exchange and what lies below it, so it holds even
 * between subqueries that are planned apart. The exception is the first stage of an aggregate,
 * which may follow its last.
 */
final class Twins {
  private final Verdicts verdicts;
  private final SparkForms forms = new SparkForms();
  private final List<SparkPlan> exchanges = new ArrayList<>();

  Twins(Verdicts verdicts, SparkPlan plan) {
    this.verdicts = verdicts;
    collect(plan);
  }

  private void collect(SparkPlan plan) {
    if (plan instanceof Exchange) {
      exchanges.add(plan);
    } else if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      collect(adaptive.executedPlan());
    }
    Scala.list(plan.children()).forEach(this::collect);
    Scala.list(plan.subqueries()).forEach(this::collect);
  }

  /** Leaves to Spark each operator whose twin stays there. */
  void settle() {
    for (SparkPlan operator : nativeUnlikeTheirTwins()) {
      String detail =
          "Spark runs this part of the query once for two readers, and the other keeps it on Spark";
      verdicts.refuse(operator, Reason.Code.CONDITION, detail);
    }
  }

  void requireAlike() {
    List<SparkPlan> unlike = nativeUnlikeTheirTwins();
    if (!unlike.isEmpty()) {
      throw new IllegalStateException(
          Reason.nameOf(PlanNodes.sparkNode(unlike.get(0)))
              + " runs once on Spark, and would run on both engines");
    }
  }

  private List<SparkPlan> nativeUnlikeTheirTwins() {
    if (exchanges.size() < 2) {
      return List.of();
    }
    List<List<SparkPlan>> operators =
        exchanges.stream().map(each -> operatorsOf(each).toList()).toList();
    List<SparkPlan> unlike = new ArrayList<>();
    for (List<SparkPlan> other : operators) {
      if (other.stream().allMatch(verdicts::isNative)) {
        continue;
      }
      for (List<SparkPlan> one : operators) {
        for (int i = 0; one.size() == other.size() && i < one.size(); i++) {
          if (verdicts.isNative(one.get(i))
              && !verdicts.isNative(other.get(i))
              && forms.areEqual(one.get(0), other.get(0))) {
            unlike.add(one.get(i));
          }
        }
      }
    }
    return unlike;
  }

  /** The exchange's own stage. A lower exchange has its own twins. */
  private static Stream<SparkPlan> operatorsOf(SparkPlan operator) {
    return Stream.concat(
        Stream.of(operator),
        Partners.inputsOf(operator).stream()
            .filter(input -> !(input instanceof Exchange))
            .flatMap(Twins::operatorsOf));
  }
}
