package dev.halley.serde;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import scala.Option;
import scala.collection.Seq;

/** The ways in which an extractor can name expressions. */
public final class Inputs {
  static final Input.Scope ENCLOSING = new Input.Scope.Enclosing();

  private Inputs() {}

  public static Input<Expr> expression(Expression expression) {
    return Input.of(expression, ENCLOSING);
  }

  public static Input<Optional<Expr>> optional(Option<Expression> expression) {
    return expression.isDefined()
        ? expression(expression.get()).map(Optional::of)
        : Input.of(Optional.empty());
  }

  public static Input<List<Expr>> expressions(Seq<? extends Expression> expressions) {
    return expressions(asJava(expressions));
  }

  public static Input<List<Expr>> expressions(List<? extends Expression> expressions) {
    return Input.all(expressions.stream().map(Inputs::expression).toList());
  }

  /** A projection's columns. Each is cast, because Java cannot see that it is an expression. */
  public static Input<List<Expr>> named(Seq<? extends NamedExpression> columns) {
    return expressions(asJava(columns).stream().map(Expression.class::cast).toList());
  }

  /** An expression that reads {@code columns}, and not the operator's input. */
  public static Input<Expr> expressionOver(Seq<Attribute> columns, Expression expression) {
    return Input.of(expression, new Input.Scope.Columns(asJava(columns)));
  }

  public static Input<List<Expr>> all(List<Input<Expr>> expressions) {
    return Input.all(expressions);
  }

  /** Expressions that read {@code columns}, and not the operator's input. */
  public static Input<List<Expr>> expressionsOver(
      List<Attribute> columns, List<? extends Expression> expressions) {
    Input.Scope scope = new Input.Scope.Columns(columns);
    return Input.all(expressions.stream().map(each -> Input.of(each, scope)).toList());
  }

  public static Input<List<List<Expr>>> rows(Seq<? extends Seq<Expression>> rows) {
    return Input.all(asJava(rows).stream().map(Inputs::expressions).toList());
  }

  public static Input<List<SortKey>> sortKeys(Seq<SortOrder> orders) {
    return Input.all(asJava(orders).stream().map(Inputs::sortKey).toList());
  }

  private static Input<SortKey> sortKey(SortOrder order) {
    boolean descending = order.direction() instanceof Descending$;
    boolean nullsFirst = order.nullOrdering() instanceof NullsFirst$;
    return expression(order.child()).map(value -> new SortKey(value, descending, nullsFirst));
  }
}
