package dev.halley.serdes.number;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.EvalMode.TRY;
import static dev.halley.annotations.SqlType.BYTE;
import static dev.halley.annotations.SqlType.DAY_TIME_INTERVAL;
import static dev.halley.annotations.SqlType.DECIMAL;
import static dev.halley.annotations.SqlType.DOUBLE;
import static dev.halley.annotations.SqlType.FLOAT;
import static dev.halley.annotations.SqlType.FLOATING;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.INTEGRAL;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.NUMERIC;
import static dev.halley.annotations.SqlType.SHORT;
import static dev.halley.annotations.SqlType.YEAR_MONTH_INTERVAL;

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
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.CheckOverflow;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IntegralDivide;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Pmod;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.SecondsToTimestamp;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.types.DecimalType;

/** The operators on numbers and ANSI intervals. Two decimal operands may differ in their digits. */
final class ArithmeticSerdes {
  /** The digits that Spark keeps of a decimal quotient. */
  private static final int QUOTIENT_DIGITS = 39;

  /** The digits that Scala's {@code BigDecimal} keeps when it changes a sign. */
  private static final int NEGATED_DIGITS = 34;

  private static final String ROUNDED_NEGATION =
      "Spark rounds a decimal to 34 digits when it changes its sign";

  private ArithmeticSerdes() {}

  @CodegenDispatchFallback
  abstract static class Arithmetic extends ExpressionSerde<BinaryArithmetic> {
    @Mode
    static EvalMode mode(BinaryArithmetic node) {
      return Modes.of(node.evalMode());
    }
  }

  @Serde(
      of = Add.class,
      kernel = Kernels.ADD,
      modes = {LEGACY, ANSI, TRY})
  @AcceptsTypes(
      value = {INTEGRAL, FLOATING, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL},
      arity = 2)
  @AcceptsTypes(args = {@Arg(DECIMAL), @Arg(DECIMAL)})
  abstract static class Plus extends Arithmetic {}

  @Serde(
      of = Subtract.class,
      kernel = Kernels.SUBTRACT,
      modes = {LEGACY, ANSI, TRY})
  @AcceptsTypes(
      value = {INTEGRAL, FLOATING, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL},
      arity = 2)
  @AcceptsTypes(args = {@Arg(DECIMAL), @Arg(DECIMAL)})
  abstract static class Minus extends Arithmetic {}

  @Serde(
      of = Multiply.class,
      kernel = Kernels.MULTIPLY,
      modes = {LEGACY, ANSI, TRY})
  @AcceptsTypes(
      value = {INTEGRAL, FLOATING},
      arity = 2)
  @AcceptsTypes(args = {@Arg(DECIMAL), @Arg(DECIMAL)})
  abstract static class Times extends Arithmetic {}

  @Serde(
      of = Divide.class,
      kernel = Kernels.DIVIDE,
      modes = {LEGACY, ANSI, TRY})
  @AcceptsTypes(value = DOUBLE, arity = 2)
  @AcceptsTypes(args = {@Arg(DECIMAL), @Arg(DECIMAL)})
  abstract static class Quotient extends Arithmetic {}

  /** The operators that find a whole quotient first. */
  abstract static class WholeDivision extends Arithmetic {
    @Unsupported(reason = "the quotient of its decimals may have more than 39 digits")
    static boolean quotientMayBeTooLong(BinaryArithmetic node) {
      return node.left().dataType() instanceof DecimalType left
          && node.right().dataType() instanceof DecimalType right
          && left.precision() - left.scale() + right.scale() > QUOTIENT_DIGITS;
    }
  }

  @Serde(
      of = Remainder.class,
      kernel = Kernels.REMAINDER,
      modes = {LEGACY, ANSI, TRY})
  @AcceptsTypes(
      value = {INTEGRAL, FLOATING},
      arity = 2)
  @AcceptsTypes(args = {@Arg(DECIMAL), @Arg(DECIMAL)})
  abstract static class Modulo extends WholeDivision {}

  @Serde(
      of = Pmod.class,
      kernel = Kernels.PMOD,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(
      value = {INTEGRAL, FLOATING},
      arity = 2)
  @AcceptsTypes(args = {@Arg(DECIMAL), @Arg(DECIMAL)})
  abstract static class PositiveModulo extends WholeDivision {}

  @Serde(
      of = IntegralDivide.class,
      kernel = Kernels.INTEGRAL_DIVIDE,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(value = LONG, arity = 2)
  @AcceptsTypes(args = {@Arg(DECIMAL), @Arg(DECIMAL)})
  abstract static class WholeQuotient extends WholeDivision {}

  @AcceptsTypes(
      value = {NUMERIC, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL},
      maxPrecision = NEGATED_DIGITS)
  @Unsupported(types = DECIMAL, reason = ROUNDED_NEGATION)
  @CodegenDispatchFallback
  abstract static class SignChange<T extends Expression> extends ExpressionSerde<T> {}

  @Serde(
      of = UnaryMinus.class,
      kernel = Kernels.NEGATE,
      modes = {LEGACY, ANSI})
  abstract static class Negate extends SignChange<UnaryMinus> {
    @Mode
    static EvalMode mode(UnaryMinus node) {
      return Modes.of(node.failOnError());
    }
  }

  @Serde(
      of = Abs.class,
      kernel = Kernels.ABS,
      modes = {LEGACY, ANSI})
  abstract static class Magnitude extends SignChange<Abs> {
    @Mode
    static EvalMode mode(Abs node) {
      return Modes.of(node.failOnError());
    }
  }

  @Serde(of = UnscaledValue.class, kernel = Kernels.UNSCALED_VALUE)
  @AcceptsTypes(value = DECIMAL, maxPrecision = 18)
  @CodegenDispatchFallback
  abstract static class Unscaled extends ExpressionSerde<UnscaledValue> {}

  @Serde(
      of = MakeDecimal.class,
      kernel = Kernels.MAKE_DECIMAL,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(LONG)
  @CodegenDispatchFallback
  abstract static class Scaled extends ExpressionSerde<MakeDecimal> {
    @Mode
    static EvalMode mode(MakeDecimal node) {
      return Modes.of(!node.nullOnOverflow());
    }
  }

  @Serde(
      of = CheckOverflow.class,
      kernel = Kernels.CAST,
      modes = {LEGACY, ANSI},
      narrowerBecause = "it only changes a decimal's digits")
  @AcceptsTypes(value = DECIMAL, result = DECIMAL)
  @CodegenDispatchFallback
  abstract static class Rescale extends ExpressionSerde<CheckOverflow> {
    @Mode
    static EvalMode mode(CheckOverflow node) {
      return Modes.of(!node.nullOnOverflow());
    }
  }

  @Serde(of = SecondsToTimestamp.class, kernel = Kernels.SECONDS_TO_TIMESTAMP)
  @AcceptsTypes({INT, LONG, FLOAT, DOUBLE})
  @AcceptsTypes(
      value = {BYTE, SHORT},
      castTo = INT)
  @Unsupported(types = DECIMAL, reason = "Halley has no native version for decimals")
  @CodegenDispatchFallback
  abstract static class TimestampSeconds extends ExpressionSerde<SecondsToTimestamp> {}
}
