package dev.halley.exec;

import dev.halley.annotations.Reads;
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
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.execution.FilterExec;
import scala.collection.immutable.Seq;

/**
 * The order in which Spark tests a filter's conditions, which decides whether a row raises an
 * error, and which rows a random function sees.
 */
public final class FilterOrder {
  private FilterOrder() {}

  /** A test, with the columns as its code knows them. */
  public record Condition(Expression test, Seq<Attribute> columns) {}

  /** A row that fails one of these never reaches the next. */
  @Reads("condition")
  public static List<Condition> conditionsOf(FilterExec filter) {
    boolean isGenerated = GeneratedCode.covers(filter);
    Expression whole =
        isGenerated
            ? filter.condition()
            : SharedSubexpressions.testedFirstIn(filter.condition(), filter.conf());
    List<Expression> written = Scala.list(filter.splitConjunctivePredicates(whole));
    return isGenerated
        ? generated(filter, written)
        : asWritten(written).stream().map(test -> overInput(filter, test)).toList();
  }

  /**
   * Whole-stage code tests that a column is not null just before the first condition that reads it,
   * and leaves the other null tests to the end.
   */
  private static List<Condition> generated(FilterExec filter, List<Expression> written) {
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
    Seq<Attribute> tested = filter.output();
    List<Condition> ordered = new ArrayList<>();
    List<Expression> shared = new ArrayList<>(SharedSubexpressions.of(others, filter.conf()));
    for (Expression condition : others) {
      for (Attribute column : Scala.list(condition.references().toSeq())) {
        // Spark tests the column itself even if the filter tests only an expression over it.
        if (untested.remove(column.exprId())) {
          nullTests.remove(column.canonicalized());
          ordered.add(overInput(filter, new IsNotNull(column)));
        }
      }
      for (Expression part : List.copyOf(shared)) {
        if (!condition.exists(part::semanticEquals)) {
          continue;
        }
        shared.remove(part);
        if (maySkip(condition, part)) {
          // It holds for every row, and raises the part's errors.
          ordered.add(new Condition(new Or(new IsNull(part), Literal.TrueLiteral()), tested));
        }
      }
      ordered.add(new Condition(condition, tested));
    }
    nullTests.values().forEach(test -> ordered.add(overInput(filter, test)));
    return ordered;
  }

  /** False if the part is first in a chain of functions that pass nulls on, as in a range test. */
  private static boolean maySkip(Expression condition, Expression part) {
    return !condition.semanticEquals(part)
        && (!condition.nullIntolerant()
            || condition.children().isEmpty()
            || maySkip(condition.children().head(), part));
  }

  private static Condition overInput(FilterExec filter, Expression test) {
    return new Condition(test, filter.child().output());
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
