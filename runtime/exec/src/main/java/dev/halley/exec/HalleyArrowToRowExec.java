package dev.halley.exec;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.ColumnarToRowTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;

/**
 * Copies batches with nested values into Spark's own rows. Spark's transition hands generated code
 * views of the columns instead, in which some of Spark's functions take a null for a zero.
 */
public final class HalleyArrowToRowExec extends HalleyTransition
    implements ColumnarToRowTransition {
  private static final long serialVersionUID = 1;

  public HalleyArrowToRowExec(SparkPlan child) {
    super(child);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    SQLMetric count = longMetric(EngineMetrics.ROWS);
    return Scala.mapPartitions(
        new ColumnarToRowExec(child()).execute(),
        InternalRow.class,
        rows ->
            Scala.mapEach(
                rows,
                row -> {
                  count.add(1);
                  return row;
                }));
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan newChild) {
    return new HalleyArrowToRowExec(newChild);
  }
}
