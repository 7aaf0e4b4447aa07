package dev.halley.serdes.number;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.SqlType.DECIMAL;
import static dev.halley.annotations.SqlType.DOUBLE;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.NUMERIC;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Modes;
import dev.halley.version.NewerFields;
import org.apache.spark.sql.catalyst.expressions.BRound;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.expressions.RoundBase;
import org.apache.spark.sql.catalyst.expressions.RoundCeil;
import org.apache.spark.sql.catalyst.expressions.RoundFloor;

/** {@code round}, {@code bround}, {@code ceil} and {@code floor}. */
final class RoundingSerdes {
  private static final int MAX_SCALE = 38;

  private RoundingSerdes() {}

  @AcceptsTypes({LONG, DOUBLE, DECIMAL})
  @CodegenDispatchFallback
  abstract static class ToWhole extends ExpressionSerde<Expression> {
    @Mode
    static EvalMode mode(Expression node) {
      return Modes.of(NewerFields.failOnError(node));
    }
  }

  @Serde(
      of = Ceil.class,
      kernel = Kernels.CEIL,
      modes = {LEGACY, ANSI})
  abstract static class Up extends ToWhole {}

  @Serde(
      of = Floor.class,
      kernel = Kernels.FLOOR,
      modes = {LEGACY, ANSI})
  abstract static class Down extends ToWhole {}

  @CodegenDispatchFallback
  abstract static class ToScale extends ExpressionSerde<RoundBase> {
    @Unsupported(reason = "the scale is not a constant from -38 to 38")
    static boolean hasOddScale(RoundBase node) {
      return !(node.right() instanceof Literal literal
          && literal.value() instanceof Integer scale
          && scale >= -MAX_SCALE
          && scale <= MAX_SCALE);
    }
  }

  @Serde(of = RoundCeil.class, kernel = Kernels.CEIL_TO_SCALE)
  @AcceptsTypes(args = {@Arg(DECIMAL), @Arg(value = INT, constant = true)})
  abstract static class UpToScale extends ToScale {}

  @Serde(of = RoundFloor.class, kernel = Kernels.FLOOR_TO_SCALE)
  @AcceptsTypes(args = {@Arg(DECIMAL), @Arg(value = INT, constant = true)})
  abstract static class DownToScale extends ToScale {}

  @AcceptsTypes(args = {@Arg(NUMERIC), @Arg(value = INT, constant = true)})
  abstract static class ToNearest extends ToScale {
    @Mode
    static EvalMode mode(RoundBase node) {
      return Modes.of(node.ansiEnabled());
    }
  }

  @Serde(
      of = Round.class,
      kernel = Kernels.ROUND,
      modes = {LEGACY, ANSI})
  abstract static class HalfUp extends ToNearest {}

  @Serde(
      of = BRound.class,
      kernel = Kernels.BROUND,
      modes = {LEGACY, ANSI})
  abstract static class HalfEven extends ToNearest {}
}
