package dev.halley.serdes.number;

import static dev.halley.annotations.SqlType.DOUBLE;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.LONG;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.Acos;
import org.apache.spark.sql.catalyst.expressions.Acosh;
import org.apache.spark.sql.catalyst.expressions.Asin;
import org.apache.spark.sql.catalyst.expressions.Asinh;
import org.apache.spark.sql.catalyst.expressions.Atan;
import org.apache.spark.sql.catalyst.expressions.Atan2;
import org.apache.spark.sql.catalyst.expressions.Atanh;
import org.apache.spark.sql.catalyst.expressions.Bin;
import org.apache.spark.sql.catalyst.expressions.Cbrt;
import org.apache.spark.sql.catalyst.expressions.Cos;
import org.apache.spark.sql.catalyst.expressions.Cosh;
import org.apache.spark.sql.catalyst.expressions.Cot;
import org.apache.spark.sql.catalyst.expressions.Csc;
import org.apache.spark.sql.catalyst.expressions.EulerNumber;
import org.apache.spark.sql.catalyst.expressions.Exp;
import org.apache.spark.sql.catalyst.expressions.Expm1;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Factorial;
import org.apache.spark.sql.catalyst.expressions.Hypot;
import org.apache.spark.sql.catalyst.expressions.Log;
import org.apache.spark.sql.catalyst.expressions.Log10;
import org.apache.spark.sql.catalyst.expressions.Log1p;
import org.apache.spark.sql.catalyst.expressions.Log2;
import org.apache.spark.sql.catalyst.expressions.Logarithm;
import org.apache.spark.sql.catalyst.expressions.Pi;
import org.apache.spark.sql.catalyst.expressions.Pow;
import org.apache.spark.sql.catalyst.expressions.Rint;
import org.apache.spark.sql.catalyst.expressions.Sec;
import org.apache.spark.sql.catalyst.expressions.Signum;
import org.apache.spark.sql.catalyst.expressions.Sin;
import org.apache.spark.sql.catalyst.expressions.Sinh;
import org.apache.spark.sql.catalyst.expressions.Sqrt;
import org.apache.spark.sql.catalyst.expressions.Tan;
import org.apache.spark.sql.catalyst.expressions.Tanh;
import org.apache.spark.sql.catalyst.expressions.ToDegrees;
import org.apache.spark.sql.catalyst.expressions.ToRadians;
import org.apache.spark.sql.catalyst.expressions.WidthBucket;

/** Mathematical functions. A native one agrees with Java's {@code StrictMath} to the last bit. */
final class MathSerdes {
  private MathSerdes() {}

  @AcceptsTypes(DOUBLE)
  @CodegenDispatchFallback
  abstract static class OfDouble extends ExpressionSerde<Expression> {}

  /**
   * Spark calls these through {@code Math}, which leaves them to {@code StrictMath} up to Java 21.
   */
  abstract static class StrictUntilJava21 extends OfDouble {
    @Unsupported(reason = "this JVM may compute it with code of its own, whose last bit can differ")
    static boolean mayBeIntrinsic(Expression node) {
      return Runtime.version().feature() > 21;
    }
  }

  @AcceptsTypes(value = DOUBLE, arity = 2)
  @CodegenDispatchFallback
  abstract static class OfTwoDoubles extends ExpressionSerde<Expression> {}

  @Serde(of = Sqrt.class, kernel = Kernels.SQRT)
  abstract static class SquareRoot extends OfDouble {}

  @Serde(of = Rint.class, kernel = Kernels.RINT)
  abstract static class NearestWhole extends OfDouble {}

  @Serde(of = Signum.class, kernel = Kernels.SIGNUM)
  abstract static class Sign extends OfDouble {}

  @Serde(of = ToDegrees.class, kernel = Kernels.DEGREES)
  abstract static class Degrees extends OfDouble {}

  @Serde(of = ToRadians.class, kernel = Kernels.RADIANS)
  abstract static class Radians extends OfDouble {}

  @Serde(of = Exp.class, kernel = Kernels.EXP)
  abstract static class Exponential extends OfDouble {}

  @Serde(of = Expm1.class, kernel = Kernels.EXPM1)
  abstract static class ExponentialLessOne extends OfDouble {}

  @Serde(of = Asin.class, kernel = Kernels.ASIN)
  abstract static class ArcSine extends OfDouble {}

  @Serde(of = Acos.class, kernel = Kernels.ACOS)
  abstract static class ArcCosine extends OfDouble {}

  @Serde(of = Atan.class, kernel = Kernels.ATAN)
  abstract static class ArcTangent extends OfDouble {}

  @Serde(of = Asinh.class, kernel = Kernels.ASINH)
  abstract static class AreaSine extends OfDouble {}

  @Serde(of = Acosh.class, kernel = Kernels.ACOSH)
  abstract static class AreaCosine extends OfDouble {}

  @Serde(of = Atanh.class, kernel = Kernels.ATANH)
  abstract static class AreaTangent extends OfDouble {}

  @Serde(of = Log.class, kernel = Kernels.LN)
  abstract static class NaturalLog extends OfDouble {}

  @Serde(of = Log2.class, kernel = Kernels.LOG2)
  abstract static class BinaryLog extends OfDouble {}

  @Serde(of = Log10.class, kernel = Kernels.LOG10)
  abstract static class DecimalLog extends OfDouble {}

  @Serde(of = Log1p.class, kernel = Kernels.LOG1P)
  abstract static class LogOfOneMore extends OfDouble {}

  @Serde(of = Cbrt.class, kernel = Kernels.CBRT)
  abstract static class CubeRoot extends StrictUntilJava21 {}

  @Serde(of = Sinh.class, kernel = Kernels.SINH)
  abstract static class HyperbolicSine extends StrictUntilJava21 {}

  @Serde(of = Cosh.class, kernel = Kernels.COSH)
  abstract static class HyperbolicCosine extends StrictUntilJava21 {}

  @Serde(of = Tanh.class, kernel = Kernels.TANH)
  abstract static class HyperbolicTangent extends StrictUntilJava21 {}

  @Serde(of = Logarithm.class, kernel = Kernels.LOG)
  abstract static class LogToBase extends OfTwoDoubles {}

  @Serde(of = Pow.class, kernel = Kernels.POW)
  abstract static class Power extends OfTwoDoubles {}

  @Serde(of = Atan2.class, kernel = Kernels.ATAN2)
  abstract static class Angle extends OfTwoDoubles {}

  @Serde(of = Factorial.class, kernel = Kernels.FACTORIAL)
  @AcceptsTypes(INT)
  @CodegenDispatchFallback
  abstract static class Permutations extends ExpressionSerde<Factorial> {}

  @Serde(of = Bin.class, kernel = Kernels.BIN)
  @AcceptsTypes(LONG)
  @CodegenDispatchFallback
  abstract static class BinaryDigits extends ExpressionSerde<Bin> {}

  @Serde(of = WidthBucket.class, kernel = Kernels.WIDTH_BUCKET)
  @AcceptsTypes(args = {@Arg(DOUBLE), @Arg(DOUBLE), @Arg(DOUBLE), @Arg(LONG)})
  @CodegenDispatchFallback
  abstract static class Bucket extends ExpressionSerde<WidthBucket> {}

  @Serde(of = {Sin.class, Cos.class, Tan.class, Cot.class, Sec.class, Csc.class})
  @Unsupported(reason = "its last bit depends on the JVM's own code for this processor")
  @CodegenDispatchFallback
  abstract static class Trigonometry extends ExpressionSerde<Expression> {}

  @Serde(of = {EulerNumber.class, Hypot.class, Pi.class})
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class WithoutKernel extends ExpressionSerde<Expression> {}
}
