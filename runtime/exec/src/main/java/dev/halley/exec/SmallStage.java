package dev.halley.exec;

import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.window.WindowExec;

/** Recognises the stages at the end of most queries, whose fixed costs outweigh their rows. */
public final class SmallStage {
  private SmallStage() {}

  /** Whether the plan reads a finished shuffle of at most so many bytes, and adds no rows to it. */
  public static boolean readsAtMost(SparkPlan plan, long bytes) {
    if (plan instanceof ShuffleQueryStageExec stage) {
      return stage.isMaterialized()
          && stage.getRuntimeStatistics().sizeInBytes().longValue() <= bytes;
    }
    SparkPlan node = PlanNodes.sparkNode(plan);
    return (node instanceof AQEShuffleReadExec
            || node instanceof BaseAggregateExec
            || node instanceof FilterExec
            || node instanceof ProjectExec
            || node instanceof SortExec
            || node instanceof WindowExec)
        && readsAtMost(plan.children().head(), bytes);
  }
}
