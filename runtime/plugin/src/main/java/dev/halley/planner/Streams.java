package dev.halley.planner;

import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Settings;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeLike;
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
    return operator.children().isEmpty() && isStreaming(operator);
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

  /** Leaves to Spark what would only turn a stream's rows into batches and back. */
  static void settle(Verdicts verdicts) {
    Set<SparkPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (SparkPlan operator : verdicts.operators()) {
      if (isStateful(operator)) {
        Partners.inputsOf(operator).stream()
            .filter(input -> input instanceof Exchange)
            .filter(shuffle -> !verdicts.isNative(Partners.inputsOf(shuffle).get(0)))
            .forEach(shuffle -> refuseAsUnpaid(verdicts, shuffle));
      } else if (isStreaming(operator) && verdicts.isNative(operator) && !seen.contains(operator)) {
        List<SparkPlan> run = runFrom(verdicts, operator).toList();
        seen.addAll(run);
        if (run.stream().noneMatch(each -> pays(verdicts, each))) {
          run.forEach(each -> refuseAsUnpaid(verdicts, each));
        }
      }
    }
  }

  /** The native operators through which the stream's rows reach this one. */
  private static Stream<SparkPlan> runFrom(Verdicts verdicts, SparkPlan operator) {
    return Stream.concat(
        Stream.of(operator),
        Partners.inputsOf(operator).stream()
            .filter(input -> verdicts.isNative(input) && !(input instanceof BroadcastExchangeLike))
            .flatMap(input -> runFrom(verdicts, input)));
  }

  /** A sink takes rows, so a broadcast join or a generator alone does not pay for both changes. */
  private static boolean pays(Verdicts verdicts, SparkPlan operator) {
    return operator.children().isEmpty()
        || Partners.holdsRowsBack(operator)
        || verdicts.isPromised(operator);
  }

  private static void refuseAsUnpaid(Verdicts verdicts, SparkPlan operator) {
    verdicts.refuse(
        operator,
        Reason.of(
                Reason.Code.INPUT,
                operator,
                "the stream's rows come from Spark and go back to it, with too little work between to pay for converting them")
            .remediedBy(
                new Remedy.Set(Settings.ALWAYS_CONVERT.key(), "true", "the query may be slower")));
  }

  private static boolean isStreaming(SparkPlan operator) {
    return operator.logicalLink().exists(LogicalPlan::isStreaming);
  }
}
