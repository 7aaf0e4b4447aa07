package dev.halley.exec.cache;

import dev.halley.exec.BlockBatchRdd;
import dev.halley.exec.HalleyArrowToRowExec;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import scala.collection.immutable.Seq;

/** What Spark's scan of a cached table gives. A native reader takes the batches behind it. */
final class CachedRowRdd extends LabelledRdd<InternalRow> {
  private static final long serialVersionUID = 1;

  final BlockBatchRdd batches;

  CachedRowRdd(BlockBatchRdd batches, Seq<Attribute> columns) {
    super(HalleyArrowToRowExec.rowsOf(batches, columns));
    this.batches = batches;
  }
}
