package dev.halley.exec.cache;

import dev.halley.exec.Scala;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.columnar.CachedBatch;
import scala.collection.Iterator;

/** The batches of a cached table. It tells the RDDs that read them which format they have. */
final class FilledRdd extends RDD<CachedBatch> {
  private static final long serialVersionUID = 1;

  private final boolean hasBlocks;

  FilledRdd(RDD<CachedBatch> batches, boolean hasBlocks) {
    super(batches, Scala.tag(CachedBatch.class));
    this.hasBlocks = hasBlocks;
  }

  static boolean holdsBlocks(RDD<?> batches) {
    return batches instanceof FilledRdd filled
        ? filled.hasBlocks
        : holdsBlocks(batches.dependencies().head().rdd());
  }

  @Override
  public Partition[] getPartitions() {
    return firstParent(elementClassTag()).partitions();
  }

  @Override
  public Iterator<CachedBatch> compute(Partition split, TaskContext context) {
    return firstParent(elementClassTag()).iterator(split, context);
  }
}
