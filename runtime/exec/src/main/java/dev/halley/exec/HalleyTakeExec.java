package dev.halley.exec;

import dev.halley.proto.PlanNode;
import dev.halley.serde.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.CollectLimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Takes the leading rows of a whole result, sorted or not. The operator's first step cuts down each
 * partition, and its other steps run in the one task that gathers what is left.
 */
public final class HalleyTakeExec extends HalleyNode {
  private static final long serialVersionUID = 1;

  public HalleyTakeExec(SparkPlan spark, @Nullable Operator operator) {
    super(spark, operator);
  }

  @Override
  protected HalleyNode rewrap(SparkPlan spark, @Nullable Operator operator) {
    return new HalleyTakeExec(spark, operator);
  }

  @Override
  protected Map<String, SQLMetric> createMetrics() {
    return BlockShuffle.metrics(sparkContext());
  }

  /** A plain limit stays the root of its plan, so that Spark calls {@link #executeCollect}. */
  @Override
  public boolean supportsRowBased() {
    return sparkNode() instanceof CollectLimitExec;
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    List<PlanNode> steps = operator().steps();
    // A limit in place of a top-k relies on its input being sorted.
    Pipeline each = Pipeline.of(children().head(), steps.get(0).hasLimit());
    return BlockShuffle.gather(each.then(this, operator(), steps.subList(0, 1), false), this)
        .then(this, operator(), steps.subList(1, steps.size()), true)
        .batches();
  }

  /** Runs partitions only until there are enough rows, as Spark does. */
  @Override
  public InternalRow[] executeCollect() {
    if (!(sparkNode() instanceof CollectLimitExec limit) || limit.limit() < 0) {
      return super.executeCollect();
    }
    SparkPlan local = new LocalLimitExec(limit.limit(), limit.child());
    SparkPlan each = new HalleyOperatorExec(local, operator().firstStep());
    InternalRow[] rows = new HalleyArrowToRowExec(each).executeTake(limit.limit());
    rows = Arrays.copyOfRange(rows, Math.min(limit.offset(), rows.length), rows.length);
    longMetric(EngineMetrics.ROWS).add(rows.length);
    return rows;
  }
}
