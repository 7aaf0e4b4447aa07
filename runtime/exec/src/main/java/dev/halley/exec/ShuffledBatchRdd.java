package dev.halley.exec;

import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** A shuffle's output. Spark reads it as batches; an engine plan takes its blocks undecoded. */
final class ShuffledBatchRdd extends RDD<ColumnarBatch> {
  private static final long serialVersionUID = 1;

  private final RDD<InternalRow> blocks;

  ShuffledBatchRdd(RDD<InternalRow> blocks, SparkPlan exchange) {
    super(Pipeline.reading(blocks, exchange).batches(), Scala.tag(ColumnarBatch.class));
    this.blocks = blocks;
  }

  /** Rows of one binary column, each holding a block. */
  RDD<InternalRow> blocks() {
    return blocks;
  }

  @Override
  public Partition[] getPartitions() {
    return firstParent(elementClassTag()).partitions();
  }

  @Override
  public Iterator<ColumnarBatch> compute(Partition split, TaskContext context) {
    return firstParent(elementClassTag()).iterator(split, context);
  }
}
