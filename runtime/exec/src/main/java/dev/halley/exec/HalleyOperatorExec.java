package dev.halley.exec;

import dev.halley.engine.TaskInput;
import dev.halley.serde.Operator;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** An operator that runs in the engine, fused with the operators of this class next to it. */
public class HalleyOperatorExec extends HalleyNode {
  private static final long serialVersionUID = 1;

  public HalleyOperatorExec(SparkPlan spark, @Nullable Operator operator) {
    super(spark, operator);
  }

  @Override
  protected HalleyNode rewrap(SparkPlan spark, @Nullable Operator operator) {
    return new HalleyOperatorExec(spark, operator);
  }

  /**
   * What feeds an operator without children: exactly one input for each partition. The node's
   * subqueries have finished by the time this is called.
   */
  protected RDD<TaskInput> leafInput() {
    throw new UnsupportedOperationException(nodeName() + " has neither children nor an input");
  }

  @Override
  public final RDD<ColumnarBatch> doExecuteColumnar() {
    return Pipeline.of(this, true).batches();
  }
}
