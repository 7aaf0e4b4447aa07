package dev.halley.exec.python;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.halley.exec.EngineMetrics;
import dev.halley.exec.HalleyTransition;
import dev.halley.exec.Scala;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ColumnarToRowTransition;
import org.apache.spark.sql.execution.SparkPlan;

/** Shows the engine's batches in place to an operator that only copies them into Python's. */
public final class HalleyShowRowsExec extends HalleyTransition implements ColumnarToRowTransition {
  private static final long serialVersionUID = 1;

  public HalleyShowRowsExec(SparkPlan child) {
    super(child);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return Scala.mapPartitions(
        EngineMetrics.countingRows(child().executeColumnar(), this),
        InternalRow.class,
        batches -> asJava(asScala(batches).flatMap(batch -> asScala(batch.rowIterator()))));
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan child) {
    return new HalleyShowRowsExec(child);
  }
}
