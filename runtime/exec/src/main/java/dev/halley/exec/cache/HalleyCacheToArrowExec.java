package dev.halley.exec.cache;

import dev.halley.exec.HalleyRowToArrowExec;
import dev.halley.exec.HalleyTransition;
import dev.halley.exec.Scala;
import dev.halley.serde.Settings;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.RowToColumnarTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Gives the engine a cached table's blocks. The scan below it stays Spark's node, which adaptive
 * execution insists on, and which skips batches by their statistics and counts the rows.
 */
public final class HalleyCacheToArrowExec extends HalleyTransition
    implements RowToColumnarTransition {
  private static final long serialVersionUID = 1;

  public HalleyCacheToArrowExec(SparkPlan scan) {
    super(scan);
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    RDD<InternalRow> rows = child().execute();
    return rows instanceof CachedRowRdd cached
        ? cached.batches
        : HalleyRowToArrowExec.ofRows(
            rows, Scala.outputTypes(this), new Settings(conf()).get(Settings.BATCH_SIZE), null);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child().execute();
  }

  @Override
  public boolean supportsColumnar() {
    return true;
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan scan) {
    return new HalleyCacheToArrowExec(scan);
  }
}
