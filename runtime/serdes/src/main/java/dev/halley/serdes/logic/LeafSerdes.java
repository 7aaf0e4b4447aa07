package dev.halley.serdes.logic;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.NoDispatch;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.serde.Constant;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Exprs;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.KnownNotContainsNull;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.KnownNullable;
import org.apache.spark.sql.catalyst.expressions.Literal;

/** Literals, and wrappers that leave their child's value as it is. */
final class LeafSerdes {
  private LeafSerdes() {}

  @Serde(of = Literal.class)
  @NoDispatch(reason = "Spark's code cannot hand such a constant to a native operator either")
  abstract static class LiteralValue extends ExpressionSerde<Literal> {
    @Requires(reason = "Halley cannot hold values of its type")
    static Optional<Constant> constant(Literal literal) {
      return Constant.of(literal.value(), literal.dataType());
    }

    Expr convert(Constant constant) {
      return Exprs.literal(constant);
    }
  }

  @Serde(
      of = {
        Alias.class,
        KnownNullable.class,
        KnownNotNull.class,
        KnownNotContainsNull.class,
        KnownFloatingPointNormalized.class
      })
  @AcceptsTypes(CARRIED)
  @NoDispatch(reason = "Spark's code cannot hand such a value to a native operator either")
  abstract static class Transparent extends ExpressionSerde<Expression> {
    Expr convert(Expr child) {
      return child;
    }
  }
}
