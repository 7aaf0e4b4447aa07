package dev.halley.planner;

import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import java.util.IdentityHashMap;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;

/** Compares plans as Spark would without Halley, though a subquery's may be converted already. */
final class SparkForms {
  private final IdentityHashMap<SparkPlan, SparkPlan> forms = new IdentityHashMap<>();

  boolean areEqual(SparkPlan one, SparkPlan other) {
    return Scala.outputTypes(one).equals(Scala.outputTypes(other)) && of(one).sameResult(of(other));
  }

  /** The plan without Halley's nodes, transitions and generated code. */
  SparkPlan of(SparkPlan plan) {
    SparkPlan form = forms.get(plan);
    if (form == null) {
      if (plan instanceof ReusedExchangeExec reused) {
        form = new ReusedExchangeExec(reused.output(), (Exchange) of(reused.child()));
      } else if (PlanNodes.isPlumbing(plan) && plan.children().size() == 1) {
        form = of(plan.children().head());
      } else {
        form = PlanNodes.sparkNode(plan).mapChildren(this::of);
      }
      forms.put(plan, form);
    }
    return form;
  }
}
