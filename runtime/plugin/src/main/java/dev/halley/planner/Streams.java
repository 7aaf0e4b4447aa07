package dev.halley.planner;

import dev.halley.exec.PlanNodes;
import dev.halley.serde.Reason;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;

/**
 * What stays on Spark in a streaming query, so that its state, watermark and progress are Spark's.
 * Classes go by name here, because Spark's versions keep them in different packages.
 */
final class Streams {
  private static final Set<String> ENDLESS = Set.of("ContinuousScanExec", "RealTimeStreamScanExec");
  private static final Set<String> STATEFUL_PACKAGES =
      Set.of(
          "org.apache.spark.sql.execution.streaming.",
          "org.apache.spark.sql.execution.python.streaming.");

  private Streams() {}

  /** Whether the source hands each row on as it arrives, and not in micro-batches. */
  static boolean isEndless(SparkPlan operator) {
    return ENDLESS.contains(operator.getClass().getSimpleName());
  }

  static boolean isSource(SparkPlan operator) {
    return operator.children().isEmpty() && operator.logicalLink().exists(LogicalPlan::isStreaming);
  }

  /** Whether the operator works with a state store or a watermark. */
  static boolean isStateful(SparkPlan operator) {
    String name = operator.getClass().getName();
    return operator.children().nonEmpty() && STATEFUL_PACKAGES.stream().anyMatch(name::startsWith);
  }

  static Optional<Reason> refusal(SparkPlan operator) {
    return whyOnSpark(operator).map(detail -> Reason.of(Reason.Code.CONDITION, operator, detail));
  }

  private static Optional<String> whyOnSpark(SparkPlan operator) {
    if (isStateful(operator)) {
      return Optional.of("it serves a streaming query's state or watermark, which Spark keeps");
    }
    if (operator instanceof BaseAggregateExec merge
        && merge.isStreaming()
        && merge.requiredChildDistributionExpressions().isDefined()
        && isStateful(Partners.inputsOf(operator).get(0))) {
      return Optional.of("it merges the rows of a state store, which Spark keeps");
    }
    if (operator instanceof FileSourceScanExec scan
        && isSource(scan)
        && scan.dataFilters().nonEmpty()) {
      return Optional.of(
          "the stream's numInputRows leaves out the rows that Spark's own reader skips for the filter");
    }
    return Optional.empty();
  }

  /** A shuffle between one of Spark's operators and a stateful one would convert for nothing. */
  static void settle(Verdicts verdicts, SparkPlan operator) {
    if (!isStateful(operator)) {
      return;
    }
    for (SparkPlan input : Partners.inputsOf(operator)) {
      if (input instanceof Exchange
          && !verdicts.isNative(PlanNodes.operatorOf(input.children().head()))) {
        verdicts.refuse(
            input,
            Reason.Code.INPUT,
            "its input comes from Spark, and a stateful operator reads it");
      }
    }
  }
}
