package dev.halley.exec;

import org.apache.spark.sql.execution.SparkPlan;

/**
 * Stands in for Spark's last transition where few rows pass it. That is known only as the query
 * runs, so it keeps the name that a plan or a report had for it before.
 */
public final class SmallResultToRowExec extends HalleyArrowToRowExec {
  private static final long serialVersionUID = 1;

  public SmallResultToRowExec(SparkPlan child) {
    super(child);
  }

  @Override
  public String nodeName() {
    return "ColumnarToRow";
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan newChild) {
    return new SmallResultToRowExec(newChild);
  }
}
