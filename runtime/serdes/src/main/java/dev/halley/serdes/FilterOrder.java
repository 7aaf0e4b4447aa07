package dev.halley.serdes;

import dev.halley.exec.GeneratedCode;
import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.execution.FilterExec;

/**
 * The order in which Spark tests a filter's conditions, which decides whether a row raises an
 * error, and which rows a random function sees.
 */
public final class FilterOrder {
  private FilterOrder() {}

  /** A row that fails one of these never reaches the next. */
  public static List<Expression> conditionsOf(FilterExec filter) {
    List<Expression> written = Scala.list(filter.splitConjunctivePredicates(filter.condition()));
    return GeneratedCode.covers(filter) ? generated(filter, written) : asWritten(written);
  }

  /**
   * Whole-stage code tests that a column is not null just before the first condition that reads it,
   * and leaves the other null tests to the end.
   */
  private static List<Expression> generated(FilterExec filter, List<Expression> written) {
    Map<Expression, Expression> nullTests = new LinkedHashMap<>();
    Set<ExprId> untested = new HashSet<>();
    List<Expression> others = new ArrayList<>();
    for (Expression condition : written) {
      if (condition instanceof IsNotNull test
          && filter.isNullIntolerant(test.child())
          && test.deterministic()) {
        nullTests.put(test.child().canonicalized(), test);
        test.references().foreach(column -> untested.add(column.exprId()));
      } else {
        others.add(condition);
      }
    }
    Nullability tested = new Nullability(Scala.list(filter.output()));
    List<Expression> ordered = new ArrayList<>();
    for (Expression condition : others) {
      for (Attribute column : Scala.list(condition.references().toSeq())) {
        // Also where only an expression over the column is tested.
        if (untested.remove(column.exprId())) {
          nullTests.remove(column.canonicalized());
          ordered.add(new IsNotNull(column));
        }
      }
      ordered.add(tested.narrow(condition));
    }
    ordered.addAll(nullTests.values());
    return ordered;
  }

  /**
   * Elsewhere the filter is one AND, which goes on after a null. So it is split only behind
   * conditions that cannot be null.
   */
  private static List<Expression> asWritten(List<Expression> written) {
    List<Attribute> present = new ArrayList<>();
    List<Expression> ordered = new ArrayList<>();
    for (Expression condition : written) {
      if (new Nullability(present).narrowAll(condition).nullable()) {
        break;
      }
      if (condition instanceof IsNotNull test && test.child() instanceof Attribute column) {
        present.add(column.withNullability(false));
      }
      ordered.add(condition);
    }
    written.stream().skip(ordered.size()).reduce(And::new).ifPresent(ordered::add);
    return ordered;
  }
}
