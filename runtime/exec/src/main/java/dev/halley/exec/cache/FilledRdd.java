package dev.halley.exec.cache;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.columnar.CachedBatch;

/** The batches of a cached table. It tells the RDDs that read them which format they have. */
final class FilledRdd extends LabelledRdd<CachedBatch> {
  private static final long serialVersionUID = 1;

  private final boolean hasBlocks;

  FilledRdd(RDD<CachedBatch> batches, boolean hasBlocks) {
    super(batches);
    this.hasBlocks = hasBlocks;
  }

  static boolean holdsBlocks(RDD<?> batches) {
    return batches instanceof FilledRdd filled
        ? filled.hasBlocks
        : holdsBlocks(batches.dependencies().head().rdd());
  }
}
