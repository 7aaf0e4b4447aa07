package dev.halley.planner;

import dev.halley.exec.PlanNodes;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import org.apache.spark.sql.execution.SampleExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.exchange.Exchange;

/**
 * From 4.2, Spark generates one loop for a union and what reads it. A sample there is seeded by the
 * partition's place in its own branch. Whether Spark does so depends on every operator below.
 */
final class FusedUnions {
  private static final String ENABLED = "spark.sql.codegen.wholeStage.union.enabled";

  private FusedUnions() {}

  static boolean areOn(Settings settings) {
    return settings.sparks(ENABLED, false);
  }

  static void settle(Verdicts verdicts, Settings settings) {
    if (areOn(settings)) {
      verdicts.operators().stream()
          .filter(operator -> operator instanceof SampleExec && readsUnion(operator))
          .forEach(sample -> refuseAll(verdicts, sample));
    }
  }

  private static boolean readsUnion(SparkPlan operator) {
    return operator instanceof UnionExec
        || (!(PlanNodes.sparkNode(operator) instanceof Exchange)
            && Partners.inputsOf(operator).stream().anyMatch(FusedUnions::readsUnion));
  }

  private static void refuseAll(Verdicts verdicts, SparkPlan operator) {
    verdicts.refuse(
        operator,
        Reason.Code.CONDITION,
        "the rows that Spark samples from a union depend on the code that it generates for the branches");
    Partners.inputsOf(operator).forEach(input -> refuseAll(verdicts, input));
  }
}
