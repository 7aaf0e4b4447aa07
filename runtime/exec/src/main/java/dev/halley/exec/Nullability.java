package dev.halley.exec;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * Spark generates code for the nullability that a column has in the plan, which a filter narrows,
 * and not for the one in the expression. The code of a few functions then gives another answer.
 */
public final class Nullability {
  private final Set<ExprId> neverNull = new HashSet<>();

  public Nullability(List<Attribute> columns) {
    for (Attribute column : columns) {
      if (!column.nullable()) {
        neverNull.add(column.exprId());
      }
    }
  }

  /** Tells each function that is {@code sensitive} which of its columns are never null. */
  public Expression narrow(Expression expression, Predicate<Expression> sensitive) {
    if (neverNull.isEmpty() || expression.children().isEmpty()) {
      return expression;
    }
    return sensitive.test(expression)
        ? narrowAll(expression)
        : expression.mapChildren(child -> narrow(child, sensitive));
  }

  Expression narrowAll(Expression expression) {
    return (expression instanceof Attribute column && neverNull.contains(column.exprId()))
        ? column.withNullability(false)
        : expression.mapChildren(this::narrowAll);
  }
}
