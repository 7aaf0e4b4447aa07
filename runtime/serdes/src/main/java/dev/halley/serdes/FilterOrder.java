package dev.halley.serdes;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.execution.FilterExec;

/**
 * The order in which Spark's generated code tests a filter's conditions, which decides whether a
 * row raises an error. It tests that a column is not null just before the first condition that
 * reads it, and leaves other null tests to the end.
 */
final class FilterOrder {
  private FilterOrder() {}

  static List<Expression> conditionsOf(FilterExec filter) {
    Map<Expression, Expression> nullTests = new LinkedHashMap<>();
    List<Expression> others = new ArrayList<>();
    for (Expression condition : Scala.list(filter.splitConjunctivePredicates(filter.condition()))) {
      if (condition instanceof IsNotNull test
          && filter.isNullIntolerant(test.child())
          && test.deterministic()) {
        nullTests.put(test.child().canonicalized(), test);
      } else {
        others.add(condition);
      }
    }
    Nullability tested = new Nullability(Scala.list(filter.output()));
    List<Expression> ordered = new ArrayList<>();
    for (Expression condition : others) {
      for (Attribute column : Scala.list(condition.references().toSeq())) {
        Optional.ofNullable(nullTests.remove(column.canonicalized())).ifPresent(ordered::add);
      }
      ordered.add(tested.narrow(condition));
    }
    ordered.addAll(nullTests.values());
    return ordered;
  }
}
