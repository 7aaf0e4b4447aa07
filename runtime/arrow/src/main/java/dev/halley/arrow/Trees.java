package dev.halley.arrow;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Walks Catalyst's expressions from Java. */
final class Trees {
  private Trees() {}

  /** The expression and all below it, parents first. */
  static List<Expression> nodes(Expression root) {
    List<Expression> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(CollectionConverters.asJava(nodes.get(i).children()));
    }
    return nodes;
  }

  /**
   * Flips the bits of each column's position, so that twice gives the same expression. Every node
   * above a column is built anew on the way, as it is when Spark binds it. Some set fields in their
   * constructors that do not survive serialization.
   */
  static Expression withColumnsFlipped(Expression bound) {
    return bound instanceof BoundReference column
        ? new BoundReference(~column.ordinal(), column.dataType(), column.nullable())
        : bound.mapChildren(Trees::withColumnsFlipped);
  }

  /** Puts literals where a bound expression has attributes, which stand for its subqueries. */
  static Expression withSubqueryValues(Expression bound, LongFunction<@Nullable Object> valueById) {
    return bound instanceof Attribute subquery
        ? new Literal(valueById.apply(subquery.exprId().id()), subquery.dataType())
        : bound.mapChildren(child -> withSubqueryValues(child, valueById));
  }
}
