package dev.halley.serdes.number;

import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.INTEGRAL;
import static dev.halley.annotations.SqlType.LONG;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.BitwiseAnd;
import org.apache.spark.sql.catalyst.expressions.BitwiseCount;
import org.apache.spark.sql.catalyst.expressions.BitwiseGet;
import org.apache.spark.sql.catalyst.expressions.BitwiseNot;
import org.apache.spark.sql.catalyst.expressions.BitwiseOr;
import org.apache.spark.sql.catalyst.expressions.BitwiseXor;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ShiftLeft;
import org.apache.spark.sql.catalyst.expressions.ShiftRight;
import org.apache.spark.sql.catalyst.expressions.ShiftRightUnsigned;

/** Operations on the bits of integers. */
final class BitSerdes {
  private BitSerdes() {}

  @AcceptsTypes(value = INTEGRAL, arity = 2)
  @CodegenDispatchFallback
  abstract static class Bitwise extends ExpressionSerde<Expression> {}

  @Serde(of = BitwiseAnd.class, kernel = Kernels.BITWISE_AND)
  abstract static class Both extends Bitwise {}

  @Serde(of = BitwiseOr.class, kernel = Kernels.BITWISE_OR)
  abstract static class Either extends Bitwise {}

  @Serde(of = BitwiseXor.class, kernel = Kernels.BITWISE_XOR)
  abstract static class Differing extends Bitwise {}

  @AcceptsTypes(args = {@Arg({INT, LONG}), @Arg(INT)})
  @CodegenDispatchFallback
  abstract static class Shift extends ExpressionSerde<Expression> {}

  @Serde(of = ShiftLeft.class, kernel = Kernels.SHIFT_LEFT)
  abstract static class Left extends Shift {}

  @Serde(of = ShiftRight.class, kernel = Kernels.SHIFT_RIGHT)
  abstract static class Right extends Shift {}

  @Serde(of = ShiftRightUnsigned.class, kernel = Kernels.SHIFT_RIGHT_UNSIGNED)
  abstract static class UnsignedRight extends Shift {}

  @Serde(of = BitwiseNot.class, kernel = Kernels.BITWISE_NOT)
  @AcceptsTypes(INTEGRAL)
  @CodegenDispatchFallback
  abstract static class Complement extends ExpressionSerde<BitwiseNot> {}

  @Serde(of = BitwiseCount.class, kernel = Kernels.BIT_COUNT)
  @AcceptsTypes({BOOLEAN, INTEGRAL})
  @CodegenDispatchFallback
  abstract static class Ones extends ExpressionSerde<BitwiseCount> {}

  @Serde(of = BitwiseGet.class, kernel = Kernels.BIT_GET)
  @AcceptsTypes(args = {@Arg(INTEGRAL), @Arg(INT)})
  @CodegenDispatchFallback
  abstract static class BitAt extends ExpressionSerde<BitwiseGet> {}
}
