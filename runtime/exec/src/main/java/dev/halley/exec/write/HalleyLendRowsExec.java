package dev.halley.exec.write;

import dev.halley.exec.EngineMetrics;
import dev.halley.exec.HalleyExec;
import dev.halley.exec.HalleyTransition;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ColumnarToRowTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.metric.SQLMetric;

/**
 * Goes between a finished plan and its writer, as the write starts. If the plan ends by turning the
 * engine's batches into rows, it {@linkplain LentRows lends} them instead. They are no {@code
 * UnsafeRow}s, so the writer must neither sort nor shuffle them.
 */
public final class HalleyLendRowsExec extends HalleyTransition {
  private static final long serialVersionUID = 1;

  private final transient List<Integer> shown;
  private final transient List<Integer> stored;

  public HalleyLendRowsExec(SparkPlan query) {
    this(query, allColumns(query), allColumns(query));
  }

  /** With fewer columns shown than there are, the plan must {@link #canLend}. */
  HalleyLendRowsExec(SparkPlan query, List<Integer> shown, List<Integer> stored) {
    super(query);
    this.shown = shown;
    this.stored = stored;
  }

  static boolean canLend(SparkPlan query) {
    return transitionOf(query).isPresent();
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan query) {
    return new HalleyLendRowsExec(query, shown, stored);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return transitionOf(child()).map(last -> lend(last, shown, stored)).orElseGet(child()::execute);
  }

  private static RDD<InternalRow> lend(
      SparkPlan transition, List<Integer> shown, List<Integer> stored) {
    SQLMetric count = transition.longMetric(EngineMetrics.ROWS);
    return Scala.mapPartitions(
        transition.children().head().executeColumnar(),
        InternalRow.class,
        batches -> new LentRows(batches, shown, stored, count));
  }

  /** It runs an adaptive plan's earlier stages. */
  private static Optional<SparkPlan> transitionOf(SparkPlan plan) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return transitionOf(adaptive.finalPhysicalPlan());
    } else if (plan instanceof QueryStageExec stage) {
      return transitionOf(stage.plan());
    } else if (plan instanceof WholeStageCodegenExec code) {
      return transitionOf(code.child());
    }
    return Optional.of(plan)
        .filter(ColumnarToRowTransition.class::isInstance)
        .filter(last -> PlanNodes.operatorOf(last) instanceof HalleyExec);
  }

  private static List<Integer> allColumns(SparkPlan query) {
    return IntStream.range(0, query.output().size()).boxed().toList();
  }
}
