package com.example;

import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.serde.Exprs.call;
import static dev.halley.serde.Exprs.literal;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Calls;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;

/** Runs {@link Abbreviate} on kernels when its width is a constant, and else in the dispatcher. */
@Serde(of = Abbreviate.class)
@AcceptsTypes(STRING)
@Calls(kernel = Kernels.LENGTH)
@Calls(kernel = Kernels.GREATER, args = @Arg(INT), constants = INT)
@Calls(
    kernel = Kernels.SUBSTRING,
    constants = {INT, INT})
@Calls(kernel = Kernels.CONCAT, constants = STRING)
@Calls(
    kernel = Kernels.IF_ELSE,
    args = {@Arg(BOOLEAN), @Arg(STRING), @Arg(STRING)})
@CodegenDispatchFallback
abstract class AbbreviateSerde extends ExpressionSerde<Abbreviate> {
  @Arguments
  static List<Expression> text(Abbreviate node) {
    return List.of(node.text);
  }

  @Requires(reason = "the width must be a constant")
  static Optional<Integer> width(Abbreviate node) {
    return node.width instanceof Literal literal && literal.value() instanceof Integer width
        ? Optional.of(width)
        : Optional.empty();
  }

  Expr convert(Expr text, int width) {
    Expr isTooLong = call(Kernels.GREATER, call(Kernels.LENGTH, text), literal(width));
    Expr start = call(Kernels.SUBSTRING, text, literal(1), literal(Math.max(width, 1) - 1));
    return call(
        Kernels.IF_ELSE,
        isTooLong,
        call(Kernels.CONCAT, start, literal(Abbreviate.ELLIPSIS)),
        text);
  }
}
