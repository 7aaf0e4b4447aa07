package dev.halley.serdes;

import dev.halley.arrow.TimestampCasts;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.ArrayJoin;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * Spark generates code for the nullability that a column has in the plan, which a filter narrows,
 * and not for the one in the expression. The code of two functions then gives another answer.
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

  /** Tells those functions which of their columns are never null. */
  public Expression narrow(Expression expression) {
    if (neverNull.isEmpty()) {
      return expression;
    }
    boolean sensitive = expression instanceof ArrayJoin || TimestampCasts.isTryCast(expression);
    return expression.mapChildren(sensitive ? this::narrowAll : this::narrow);
  }

  Expression narrowAll(Expression expression) {
    return (expression instanceof Attribute column && neverNull.contains(column.exprId()))
        ? column.withNullability(false)
        : expression.mapChildren(this::narrowAll);
  }
}
