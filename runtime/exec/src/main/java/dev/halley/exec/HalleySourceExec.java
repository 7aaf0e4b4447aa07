package dev.halley.exec;

import dev.halley.engine.TaskInput;
import dev.halley.serde.Operator;
import java.util.Collections;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.RangeExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** A leaf that reads nothing: a range, or a relation that is known to be empty. */
public final class HalleySourceExec extends HalleyOperatorExec {
  private static final long serialVersionUID = 1;

  public HalleySourceExec(SparkPlan spark, @Nullable Operator operator) {
    super(spark, operator);
  }

  @Override
  protected HalleyNode rewrap(SparkPlan spark, @Nullable Operator operator) {
    return new HalleySourceExec(spark, operator);
  }

  @Override
  protected RDD<TaskInput> leafInput() {
    if (!(sparkNode() instanceof RangeExec range) || range.isEmptyRange()) {
      return sparkContext().emptyRDD(Scala.tag(TaskInput.class));
    }
    return Scala.mapPartitions(
        Scala.emptyPartitions(sparkContext(), range.numSlices(), Object.class),
        TaskInput.class,
        nothing -> List.of(TaskInput.ofBatches(Collections.emptyIterator())).iterator());
  }
}
