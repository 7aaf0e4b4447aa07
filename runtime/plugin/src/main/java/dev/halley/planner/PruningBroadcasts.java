package dev.halley.planner;

import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.BaseSubqueryExec;
import org.apache.spark.sql.execution.InSubqueryExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SubqueryBroadcastExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;

/**
 * Without adaptive execution, dynamic partition pruning wraps a finished plan in a broadcast that
 * no columnar rule sees, and counts on its being equal to the join's. This plans it again as the
 * join's is planned, so that the two still run once.
 */
final class PruningBroadcasts {
  private PruningBroadcasts() {}

  static SparkPlan rewrite(SparkPlan plan, UnaryOperator<SparkPlan> convert) {
    if (!plan.containsPattern(TreePattern.IN_SUBQUERY_EXEC())) {
      return plan;
    }
    return plan.mapChildren(child -> rewrite(child, convert))
        .mapExpressions(expression -> rewrite(expression, convert));
  }

  private static Expression rewrite(Expression expression, UnaryOperator<SparkPlan> convert) {
    if (expression instanceof InSubqueryExec in
        && in.plan() instanceof SubqueryBroadcastExec subquery
        && subquery.child() instanceof BroadcastExchangeExec exchange) {
      SparkPlan planned = convert.apply(exchange);
      if (planned.equals(exchange)) {
        // Spark keeps the old node in place of an equal one.
        PlanTags.refuse(exchange, PlanTags.reasons(planned));
      }
      return in.withNewPlan((BaseSubqueryExec) withChild(subquery, planned));
    }
    return expression.mapChildren(child -> rewrite(child, convert));
  }

  private static SparkPlan withChild(SparkPlan parent, SparkPlan child) {
    return parent.withNewChildren(Scala.seq(List.of(child)));
  }
}
