package dev.halley.exec;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.execution.BaseSubqueryExec;
import org.apache.spark.sql.execution.ColumnarToRowTransition;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.RowToColumnarTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.command.DataWritingCommandExec;
import org.apache.spark.sql.execution.datasources.WriteFilesExecBase;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import scala.jdk.javaapi.OptionConverters;

/** Finds the operators among a plan's nodes. */
public final class PlanNodes {
  private PlanNodes() {}

  /** Spark's own form of an operator, whichever engine runs it. */
  public static SparkPlan sparkNode(SparkPlan plan) {
    return plan instanceof HalleyExec halley ? halley.sparkNode() : plan;
  }

  /** Whether the node only holds or connects operators. */
  public static boolean isPlumbing(SparkPlan plan) {
    return plan instanceof AdaptiveSparkPlanExec
        || plan instanceof QueryStageExec
        || plan instanceof AQEShuffleReadExec
        || plan instanceof ReusedExchangeExec
        || plan instanceof WholeStageCodegenExec
        || plan instanceof InputAdapter
        || plan instanceof ColumnarToRowTransition
        || plan instanceof RowToColumnarTransition
        || plan instanceof HalleyDropUnmatchedExec
        || plan instanceof BaseSubqueryExec
        || (plan instanceof DataWritingCommandExec commit
            && operatorOf(commit.child()) instanceof WriteFilesExecBase);
  }

  /** A copy with other fields, for a node whose constructor varies with Spark's version. */
  public static SparkPlan mapFields(SparkPlan node, UnaryOperator<Object> change) {
    return node.makeCopy(
        IntStream.range(0, node.productArity())
            .mapToObj(node::productElement)
            .map(change)
            .toArray());
  }

  /** The operator whose rows a node gives: the node itself, or the one inside its plumbing. */
  public static SparkPlan operatorOf(SparkPlan plan) {
    return inside(plan).map(PlanNodes::operatorOf).orElse(plan);
  }

  private static Optional<SparkPlan> inside(SparkPlan plan) {
    if (plan instanceof QueryStageExec stage) {
      return Optional.of(stage.plan());
    }
    if (plan instanceof ReusedExchangeExec reused) {
      return Optional.of(reused.child());
    }
    return isPlumbing(plan)
        ? OptionConverters.toJava(plan.children().headOption())
        : Optional.empty();
  }
}
