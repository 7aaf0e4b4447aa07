package dev.halley.planner;

import dev.halley.exec.HalleyExec;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.expressions.aggregate.PartialMerge$;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanExecBase;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeLike;
import org.apache.spark.sql.execution.exchange.Exchange;

/** Settles the operators that cannot choose their engine alone. */
final class Partners {
  private final Verdicts verdicts;

  Partners(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  void settle(SparkPlan operator) {
    settleBuffer(operator);
    settleBroadcasts(operator);
    if (!operator.deterministic() && readsFileName(operator)) {
      settleFileName(operator);
    }
  }

  /** Each engine has its own format for the buffer of an aggregate that keeps an object. */
  private void settleBuffer(SparkPlan operator) {
    if (!(operator instanceof BaseAggregateExec merging)
        || Scala.list(merging.aggregateExpressions()).stream()
            .noneMatch(Partners::mergesOpaqueBuffer)) {
      return;
    }
    SparkPlan earlier = earlierStage(operator).orElseThrow();
    if (verdicts.isNative(operator) == verdicts.isNative(earlier)) {
      return;
    }
    if (earlier instanceof HalleyExec) {
      throw new IllegalStateException(
          "An aggregate's first stage ran in Halley, and its next stage no longer can. Run the"
              + " query again without changing Halley's settings while it runs.");
    }
    String detail =
        "another stage of this aggregate stays on Spark, and all must keep partial results in one format";
    verdicts.refuse(operator, Reason.Code.PARTNER, detail);
    verdicts.refuse(earlier, Reason.Code.PARTNER, detail);
  }

  private static boolean mergesOpaqueBuffer(AggregateExpression aggregate) {
    return aggregate.aggregateFunction() instanceof TypedImperativeAggregate<?>
        && (aggregate.mode() instanceof Final$ || aggregate.mode() instanceof PartialMerge$);
  }

  static Optional<SparkPlan> earlierStage(SparkPlan operator) {
    return inputsOf(operator).stream()
        .findFirst()
        .flatMap(
            input ->
                PlanNodes.sparkNode(input) instanceof BaseAggregateExec
                    ? Optional.of(input)
                    : earlierStage(input));
  }

  /** A native join cannot read Spark's relation. A native broadcast serves either join. */
  private void settleBroadcasts(SparkPlan join) {
    for (SparkPlan input : inputsOf(join)) {
      if (input instanceof BroadcastExchangeLike && !verdicts.isNative(input)) {
        verdicts.refuse(join, Reason.Code.PARTNER, "the broadcast that it reads stays on Spark");
      }
    }
  }

  /**
   * The name of the current file lives in the task's thread. It is right for a row only while
   * nothing between the scan and its reader holds rows back, as a conversion to batches does.
   */
  private void settleFileName(SparkPlan operator) {
    List<SparkPlan> inputs = inputsOf(operator);
    inputs.stream().filter(input -> !holdsRowsBack(input)).forEach(this::settleFileName);
    boolean streamsFromScan =
        operator instanceof FileSourceScanExec
            || operator instanceof DataSourceV2ScanExecBase
            || ((operator instanceof ProjectExec || operator instanceof FilterExec)
                && inputs.stream()
                    .allMatch(input -> verdicts.isNative(input) && !(input instanceof Exchange)));
    if (!streamsFromScan) {
      verdicts.refuse(
          operator,
          Reason.of(
                  Reason.Code.CONDITION,
                  operator,
                  "the query asks which file each row came from, which only Spark's operators keep track of here")
              .remediedBy(
                  new Remedy.Advice("take the file's name from _metadata.file_path instead")));
    }
  }

  private static boolean readsFileName(SparkPlan operator) {
    return Scala.list(operator.expressions()).stream()
        .anyMatch(
            each ->
                each.exists(node -> Registry.get().says(node, ExpressionSerde::readsCurrentFile)));
  }

  /** Whether the operator gives no row before it has read all of its input, on either engine. */
  static boolean holdsRowsBack(SparkPlan operator) {
    SparkPlan node = PlanNodes.sparkNode(operator);
    return node instanceof Exchange
        || node instanceof SortExec
        || node instanceof BaseAggregateExec;
  }

  static List<SparkPlan> inputsOf(SparkPlan operator) {
    return Scala.list(operator.children()).stream().map(PlanNodes::operatorOf).toList();
  }
}
