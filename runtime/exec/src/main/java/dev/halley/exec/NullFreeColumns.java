package dev.halley.exec;

import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.joins.BaseJoinExec;

/**
 * Finds the columns that an earlier filter has rid of nulls. Spark puts one below each join for its
 * keys, but the next projection calls them nullable again.
 */
final class NullFreeColumns {
  private NullFreeColumns() {}

  /** Whether {@code value} is such a column of the plan's. */
  static boolean include(SparkPlan plan, Expression value) {
    if (value instanceof Alias alias) {
      return include(plan, alias.child());
    }
    int column =
        value instanceof Attribute attribute
            ? plan.output().indexWhere(each -> each.exprId().equals(attribute.exprId()))
            : -1;
    if (column < 0) {
      return false;
    }
    // A reused exchange has other ids than its original, so the position leads from here.
    SparkPlan node = PlanNodes.sparkNode(PlanNodes.operatorOf(plan));
    Attribute own = node.output().apply(column);
    if (!own.nullable()) {
      return true;
    } else if (node instanceof ProjectExec project) {
      return include(project.child(), (Expression) project.projectList().apply(column));
    } else if (node instanceof BaseAggregateExec aggregate) {
      return aggregate.groupingExpressions().contains(own) && include(aggregate.child(), own);
    }
    boolean passesColumnsOn =
        node instanceof Exchange
            || node instanceof SortExec
            || node instanceof FilterExec
            || (node instanceof BaseJoinExec join && padsNothing(join));
    return passesColumnsOn && node.children().exists(child -> include(child, own));
  }

  private static boolean padsNothing(BaseJoinExec join) {
    return join.joinType() instanceof InnerLike
        || ((SparkPlan) join).output().equals(join.left().output());
  }
}
