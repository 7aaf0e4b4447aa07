package dev.halley.testkit.probe;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Rebuilds Catalyst nodes. Each result is empty when the analyzer's type check rejects it. */
final class Nodes {
  private static final UUID JVM = new UUID(0, 0);

  private Nodes() {}

  static List<Expression> children(Expression node) {
    return Scala.list(node.children());
  }

  static List<DataType> childTypes(Expression node) {
    return children(node).stream().map(Expression::dataType).toList();
  }

  static Expression column(int position, DataType type) {
    return new AttributeReference(
        "c" + position,
        type,
        true,
        Metadata.empty(),
        new ExprId(position, JVM),
        Scala.seq(List.of()));
  }

  static Optional<Expression> withChildren(Expression node, List<Expression> children) {
    return checked(() -> node.withNewChildren(Scala.seq(children)));
  }

  /** Each child stays a constant, a lambda or a column. */
  static Optional<Expression> withChildTypes(Expression node, List<DataType> types) {
    return checked(
        () -> {
          List<Expression> children = new ArrayList<>();
          for (Expression child : children(node)) {
            children.add(
                isReadBySerde(child, node)
                    ? child
                    : retyped(child, children.size(), types.get(children.size())));
          }
          // This one keeps a copy of its child's field.
          if (node instanceof GetArrayStructFields get
              && types.get(0) instanceof ArrayType array
              && array.elementType() instanceof StructType struct) {
            return new GetArrayStructFields(
                children.get(0),
                struct.fields()[get.ordinal()],
                get.ordinal(),
                struct.size(),
                get.containsNull());
          }
          return node.withNewChildren(Scala.seq(children));
        });
  }

  /** For a node that names its result type, as a cast does. Any other is left as it is. */
  static Optional<Expression> withResult(
      Expression node, List<DataType> childTypes, DataType result) {
    Object[] fields = new Object[node.productArity()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = node.productElement(i) instanceof DataType ? result : node.productElement(i);
    }
    return withChildTypes(node.makeCopy(fields), childTypes);
  }

  /** A serde reads this lambda, so no column can stand for its body. */
  static boolean isReadBySerde(Expression child, Expression node) {
    return (node instanceof ArraySort && child instanceof LambdaFunction)
        || (node instanceof ArrayAggregate sum && child.equals(sum.merge()));
  }

  /** A column in place of a child, or in place of a lambda's body. */
  static Expression varying(Expression child, int position, DataType type) {
    return child instanceof LambdaFunction lambda
        ? new LambdaFunction(column(position, type), lambda.arguments(), lambda.hidden())
        : column(position, type);
  }

  private static Expression retyped(Expression child, int position, DataType type) {
    if (child instanceof Literal literal) {
      boolean isText = literal.dataType() instanceof StringType && type instanceof StringType;
      return isText || literal.dataType().equals(type)
          ? new Literal(literal.value(), type)
          : constant(type);
    }
    return varying(child, position, type);
  }

  private static Expression constant(DataType type) {
    try {
      // The method's name is a keyword in Java.
      return (Expression)
          Literal$.class.getMethod("default", DataType.class).invoke(Literal$.MODULE$, type);
    } catch (ReflectiveOperationException noDefault) {
      return new Literal(null, type);
    }
  }

  private static Optional<Expression> checked(Supplier<Expression> build) {
    try {
      Expression node = build.get();
      boolean accepted =
          !(node instanceof HigherOrderFunction function
                  && function.checkArgumentDataTypes().isFailure())
              && node.checkInputDataTypes().isSuccess()
              && node.dataType() != null;
      return accepted ? Optional.of(node) : Optional.empty();
    } catch (Exception | AssertionError rejected) {
      // Some nodes reject a type as they are made, or as they work out their own.
      return Optional.empty();
    }
  }
}
