package dev.halley.serdes;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.AtLeastNNonNulls;
import org.apache.spark.sql.catalyst.expressions.CheckOverflowInTableInsert;
import org.apache.spark.sql.catalyst.expressions.Conv;
import org.apache.spark.sql.catalyst.expressions.Cos;
import org.apache.spark.sql.catalyst.expressions.Cot;
import org.apache.spark.sql.catalyst.expressions.Csc;
import org.apache.spark.sql.catalyst.expressions.EulerNumber;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Hypot;
import org.apache.spark.sql.catalyst.expressions.Pi;
import org.apache.spark.sql.catalyst.expressions.Sec;
import org.apache.spark.sql.catalyst.expressions.Sin;
import org.apache.spark.sql.catalyst.expressions.Tan;
import org.apache.spark.sql.catalyst.expressions.TryEval;

/** The numeric and conditional expressions that only the dispatcher runs. */
final class NumbersDispatched {
  private NumbersDispatched() {}

  @Serde(of = {Sin.class, Cos.class, Tan.class, Cot.class, Sec.class, Csc.class})
  @Unsupported(reason = "its last bit depends on the JVM's own code for this processor")
  @CodegenDispatchFallback
  abstract static class Trigonometry extends ExpressionSerde<Expression> {}

  @Serde(of = {TryEval.class, CheckOverflowInTableInsert.class})
  @Unsupported(reason = "it catches the errors of its argument, and a kernel cannot")
  @CodegenDispatchFallback
  abstract static class Catching extends ExpressionSerde<Expression> {}

  @Serde(of = {AtLeastNNonNulls.class, Conv.class, EulerNumber.class, Hypot.class, Pi.class})
  @Unsupported(reason = "it has no native kernel")
  @CodegenDispatchFallback
  abstract static class Others extends ExpressionSerde<Expression> {}
}
