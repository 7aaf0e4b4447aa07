package dev.halley.exec.cache;

import dev.halley.exec.BlockBatchRdd;
import dev.halley.exec.HalleyArrowToRowExec;
import dev.halley.exec.Scala;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/** What Spark's scan of a cached table gives. A native reader takes the batches behind it. */
final class CachedRowRdd extends RDD<InternalRow> {
  private static final long serialVersionUID = 1;

  final BlockBatchRdd batches;

  CachedRowRdd(BlockBatchRdd batches, Seq<Attribute> columns) {
    super(HalleyArrowToRowExec.rowsOf(batches, columns), Scala.tag(InternalRow.class));
    this.batches = batches;
  }

  @Override
  public Partition[] getPartitions() {
    return firstParent(elementClassTag()).partitions();
  }

  @Override
  public Iterator<InternalRow> compute(Partition split, TaskContext context) {
    return firstParent(elementClassTag()).iterator(split, context);
  }
}
