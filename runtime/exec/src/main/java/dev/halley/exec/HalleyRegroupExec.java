package dev.halley.exec;

import dev.halley.annotations.Reads;
import dev.halley.serde.Operator;
import dev.halley.version.SparkApi;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A union or a coalesce: it regroups its children's partitions, and passes their batches on. */
public final class HalleyRegroupExec extends HalleyNode {
  private static final long serialVersionUID = 1;

  @Reads("numPartitions")
  public HalleyRegroupExec(SparkPlan spark, @Nullable Operator operator) {
    super(spark, operator);
  }

  @Override
  protected HalleyNode rewrap(SparkPlan spark, @Nullable Operator operator) {
    return new HalleyRegroupExec(spark, operator);
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {

    List<RDD<ColumnarBatch>> inputs =
        Scala.list(children()).stream().map(Pipeline::batchesOf).toList();
    RDD<ColumnarBatch> all =
        sparkNode() instanceof CoalesceExec coalesce
            ? coalesce(inputs.get(0), coalesce.numPartitions())
            : SparkApi.running().union(sparkContext(), Scala.seq(inputs), outputPartitioning());
    return EngineMetrics.countingRows(all, this);
  }

  private RDD<ColumnarBatch> coalesce(RDD<ColumnarBatch> input, int partitions) {
    if (partitions == 1 && input.getNumPartitions() == 0) {
      // The node claims a single partition, which an aggregate above it relies on.
      return Scala.emptyPartitions(sparkContext(), 1, ColumnarBatch.class);
    }
    return input.coalesce(
        partitions,
        false,
        Option.empty(),
        input.coalesce$default$4(partitions, false, Option.empty()));
  }
}
