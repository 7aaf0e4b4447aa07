package dev.halley.serdes;

import dev.halley.arrow.TimestampCasts;
import dev.halley.exec.Scala;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.ArrayJoin;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Spark generates code for the nullability that a column has in the plan, which a filter narrows,
 * and not for the one in the expression. The code of two functions then gives another answer.
 */
final class Nullability {
  private final Set<ExprId> neverNull = new HashSet<>();

  /** As in the output of {@code plan}. */
  Nullability(SparkPlan plan) {
    for (Attribute column : Scala.list(plan.output())) {
      if (!column.nullable()) {
        neverNull.add(column.exprId());
      }
    }
  }

  static List<Expression> columnsOf(ProjectExec project) {
    Nullability input = new Nullability(project.child());
    return Scala.list(project.projectList()).stream()
        .map(column -> input.narrow((Expression) column))
        .toList();
  }

  Expression narrow(Expression expression) {
    if (neverNull.isEmpty()) {
      return expression;
    }
    boolean sensitive = expression instanceof ArrayJoin || TimestampCasts.isTryCast(expression);
    return expression.mapChildren(sensitive ? this::narrowAll : this::narrow);
  }

  private Expression narrowAll(Expression expression) {
    return (expression instanceof Attribute column && neverNull.contains(column.exprId()))
        ? column.withNullability(false)
        : expression.mapChildren(this::narrowAll);
  }
}
