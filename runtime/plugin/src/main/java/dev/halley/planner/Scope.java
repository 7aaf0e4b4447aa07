package dev.halley.planner;

import dev.halley.exec.Nullability;
import dev.halley.exec.Scala;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Input;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.execution.SparkPlan;

/** The columns that attributes can refer to. */
final class Scope {
  /** The scope of a function whose arguments an earlier stage evaluated. */
  static final Scope MERGED = new Scope(List.of());

  private final Map<Long, Integer> positions = new HashMap<>();

  /** Many slots share one list of columns, which must not be indexed again for each. */
  private final IdentityHashMap<Input.Scope, Scope> narrowed = new IdentityHashMap<>();

  /** Slots over equal columns share a scope, and so their dispatch sites. */
  private final Map<List<Attribute>, Scope> byColumns = new HashMap<>();

  private final Nullability nullability;

  private Scope(List<Attribute> columns) {
    nullability = new Nullability(columns);
    int position = 0;
    for (Attribute column : columns) {
      positions.putIfAbsent(column.exprId().id(), position++);
    }
  }

  static Scope empty() {
    return new Scope(List.of());
  }

  /** The columns of an operator's children end to end, or a leaf's own. */
  static Scope of(SparkPlan operator) {
    List<SparkPlan> sources =
        operator.children().isEmpty() ? List.of(operator) : Scala.list(operator.children());
    return new Scope(
        sources.stream().flatMap(source -> Scala.list(source.output()).stream()).toList());
  }

  Scope narrowedTo(Input.Scope scope) {
    return scope instanceof Input.Scope.Columns columns
        ? narrowed.computeIfAbsent(
            scope, unused -> byColumns.computeIfAbsent(columns.columns(), Scope::new))
        : this;
  }

  /** The expression as Spark sees it, once it is bound to these columns. */
  Expression bind(Expression expression, Registry registry) {
    return nullability.narrow(
        expression, node -> registry.says(node, ExpressionSerde::readsNullability));
  }

  int positionOf(Attribute attribute) {
    Integer position = positions.get(attribute.exprId().id());
    if (position == null) {
      // Spark's optimizer makes a few such plans, and binding to nothing raises its error for them.
      var none = package$.MODULE$.AttributeSeq(Scala.seq(List.<Attribute>of()));
      return ((BoundReference) BindReferences.<Expression>bindReference(attribute, none, false))
          .ordinal();
    }
    return position;
  }
}
