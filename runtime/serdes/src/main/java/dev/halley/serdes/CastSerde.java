package dev.halley.serdes;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.EvalMode.TRY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.DECIMAL;
import static dev.halley.annotations.SqlType.FLOATING;
import static dev.halley.annotations.SqlType.INTEGRAL;
import static dev.halley.annotations.SqlType.NULL;
import static dev.halley.annotations.SqlType.NUMERIC;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.Cast;

/** The table of native casts: each declaration takes any of its types to any of its results. */
@Serde(
    of = Cast.class,
    kernel = Kernels.CAST,
    modes = {LEGACY, ANSI, TRY})
@AcceptsTypes(value = NULL, result = CARRIED)
@AcceptsTypes(
    value = {BOOLEAN, INTEGRAL, DECIMAL},
    result = {BOOLEAN, NUMERIC})
@AcceptsTypes(
    value = FLOATING,
    result = {BOOLEAN, INTEGRAL, FLOATING})
@CodegenDispatchFallback
abstract class CastSerde extends ExpressionSerde<Cast> {
  @Mode
  static EvalMode mode(Cast cast) {
    return Modes.of(cast.evalMode());
  }
}
