package dev.halley.exec;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.BloomFilterAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.CentralMomentAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.optimizer.BuildRight$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastNestedLoopJoinExec;
import org.apache.spark.sql.execution.joins.HashJoin;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/**
 * Works out where the order of rows can be observed. Where it cannot, the engine is free to choose
 * it, and above all to hash a join that Spark would have sorted for.
 */
final class RowOrder {
  /** The aggregates that are not defined by the order of their input, as {@code first} is. */
  private static final List<Class<?>> ORDER_FREE =
      List.of(
          Sum.class,
          Count.class,
          Average.class,
          Min.class,
          Max.class,
          CentralMomentAgg.class,
          BloomFilterAggregate.class);

  private RowOrder() {}

  record Input(SparkPlan plan, boolean orderMatters) {}

  /** What {@code node} reads, given whether its own order matters. */
  static List<Input> inputsOf(HalleyNode node, boolean orderMatters) {
    List<SparkPlan> children = Scala.list(node.children());
    if (node.sparkNode() instanceof BaseJoinExec join) {
      boolean probesLeft = probesLeft(join);
      boolean ordered =
          orderMatters && !(join instanceof SortMergeJoinExec && node.outputOrdering().isEmpty());
      return List.of(
          joinInput(join, join.left(), ordered && probesLeft),
          joinInput(join, join.right(), ordered && !probesLeft));
    }
    boolean observed = observesOrder(node.sparkNode(), orderMatters);
    List<Input> inputs = new ArrayList<>();
    for (int i = 0; i < children.size(); i++) {
      boolean required = node.requiredChildOrdering().apply(i).nonEmpty();
      inputs.add(new Input(children.get(i), observed || required));
    }
    return inputs;
  }

  private static boolean observesOrder(SparkPlan node, boolean orderMatters) {
    if (node instanceof BaseAggregateExec aggregate) {
      return !Scala.list(aggregate.aggregateExpressions()).stream().allMatch(RowOrder::isOrderFree);
    }
    if (node instanceof SortExec) {
      return false;
    }
    return orderMatters || node instanceof LimitExec || !node.deterministic();
  }

  private static boolean isOrderFree(AggregateExpression aggregate) {
    return ORDER_FREE.stream().anyMatch(type -> type.isInstance(aggregate.aggregateFunction()));
  }

  /** Every join in the engine builds a table of one side, and keeps the order of the other. */
  private static boolean probesLeft(BaseJoinExec join) {
    if (join instanceof HashJoin hash) {
      return hash.buildSide() instanceof BuildRight$;
    }
    if (join instanceof BroadcastNestedLoopJoinExec loop) {
      return loop.buildSide() instanceof BuildRight$;
    }
    return !(join.joinType() instanceof RightOuter$);
  }

  private static Input joinInput(BaseJoinExec join, SparkPlan child, boolean ordered) {
    boolean sortedForJoin =
        join instanceof SortMergeJoinExec
            && child instanceof HalleyNode node
            && node.sparkNode() instanceof SortExec;
    return new Input(sortedForJoin && !ordered ? child.children().head() : child, ordered);
  }
}
