package dev.halley.arrow;

import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.jdk.javaapi.CollectionConverters;

/** Runs Spark's own code for an expression inside the native pipeline. */
public final class Dispatcher {
  private Dispatcher() {}

  /**
   * An expression that is ready to ship.
   *
   * @param inputs the attributes, free lambda variables and known parts whose values the site
   *     receives as columns, in this order
   */
  public record Bound(DispatchSite site, List<Expression> inputs) {}

  /**
   * Why the dispatcher cannot run the expression. With no reason, it can.
   *
   * @param declared what a node's serde has against that
   */
  public static List<Reason> canHandle(
      Expression expression, Settings settings, Function<Expression, Optional<String>> declared) {
    return new Refusals(expression, settings, declared).find();
  }

  /** Prepares an expression that {@link #canHandle} has accepted. */
  public static Bound bind(Expression expression) {
    return bind(expression, part -> false);
  }

  /** The same, where the operator has the values of some parts already, and passes them in. */
  public static Bound bind(Expression expression, Predicate<Expression> isKnown) {
    Binder binder = new Binder();
    binder.isKnown = isKnown;
    Expression bound = binder.bind(expression, Set.of());
    List<Expression> inputs = List.copyOf(binder.inputs);
    return new Bound(
        new DispatchSite(bound, inputs.stream().map(Expression::dataType).toList()), inputs);
  }

  /** A site for a function of one argument alone, whose input is that argument's value. */
  public static DispatchSite overArgument(Expression function) {
    DataType type = function.children().head().dataType();
    return new DispatchSite(
        function.mapChildren(argument -> new BoundReference(0, type, true)), List.of(type));
  }

  /**
   * A site for one node alone, whose inputs are the values of its children that are no literals.
   */
  public static DispatchSite overChildren(Expression node) {
    List<DataType> types = new ArrayList<>();
    Expression bound =
        node.mapChildren(
            child -> {
              if (child instanceof Literal) {
                return child;
              }
              types.add(child.dataType());
              return new BoundReference(types.size() - 1, child.dataType(), true);
            });
    return new DispatchSite(bound, types);
  }

  static List<Expression> inputsOf(Expression expression) {
    Binder binder = new Binder();
    binder.bind(expression, Set.of());
    return binder.inputs;
  }

  /** The expression as a task would see it if every subquery gave null. */
  static Expression boundWithoutSubqueries(Expression expression) {
    return Trees.withSubqueryValues(new Binder().bind(expression, Set.of()), id -> null);
  }

  /** Replaces what comes from outside the expression by references to columns. */
  private static final class Binder {
    final List<Expression> inputs = new ArrayList<>();
    private final List<Object> ids = new ArrayList<>();
    Predicate<Expression> isKnown = part -> false;

    Expression bind(Expression node, Set<ExprId> ownVariables) {
      if (node instanceof Attribute attribute) {
        return reference(node, attribute.exprId());
      }
      if (node instanceof ScalarSubquery subquery) {
        // The only attributes left in the tree are these, which the site replaces by literals.
        return DataTypeUtils.toAttribute(
                DataTypes.createStructField("subquery", node.dataType(), true))
            .withExprId(subquery.exprId());
      }
      if (node instanceof NamedLambdaVariable variable) {
        return ownVariables.contains(variable.exprId()) ? node : reference(node, variable.exprId());
      }
      if (node.children().nonEmpty() && isKnown.test(node)) {
        return reference(node, node.canonicalized());
      }
      if (node instanceof LambdaFunction lambda) {
        Set<ExprId> inScope = new HashSet<>(ownVariables);
        for (NamedExpression argument : CollectionConverters.asJava(lambda.arguments())) {
          inScope.add(argument.exprId());
        }
        return node.mapChildren(child -> bind(child, inScope));
      }
      return node.mapChildren(child -> bind(child, ownVariables));
    }

    private Expression reference(Expression input, Object id) {
      if (!ids.contains(id)) {
        ids.add(id);
        inputs.add(input);
      }
      return new BoundReference(ids.indexOf(id), input.dataType(), input.nullable());
    }
  }
}
