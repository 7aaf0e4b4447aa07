package com.example.outside;

import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.DECIMAL;
import static dev.halley.annotations.SqlType.DOUBLE;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Calls;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Exprs;
import dev.halley.serde.Wrapped;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.aggregate.Product;

/**
 * Serdes that compile, and are wrong for some nodes. Most stand for a UDF that gives its argument.
 */
final class FaultySerdes {
  private FaultySerdes() {}

  static final class Same implements UDF1<Object, Object> {
    private static final long serialVersionUID = 1;

    @Override
    public Object call(Object value) {
      return value;
    }
  }

  @CodegenDispatchFallback
  abstract static class OfSame extends ExpressionSerde<ScalaUDF> {
    @Override
    public Wrapped wrapped(ScalaUDF udf) {
      return Wrapped.function(udf);
    }
  }

  @Serde(of = ScalaUDF.class, target = Same.class, method = "passed")
  @AcceptsTypes(DECIMAL)
  abstract static class Passed extends OfSame {
    Expr convert(Expr value) {
      return value;
    }
  }

  @Serde(of = ScalaUDF.class, target = Same.class, method = "magnitude", kernel = Kernels.ABS)
  @AcceptsTypes(DECIMAL)
  abstract static class Magnitude extends OfSame {}

  @Serde(of = ScalaUDF.class, target = Same.class, method = "measured", kernel = Kernels.LENGTH)
  @AcceptsTypes(STRING)
  abstract static class Measured extends OfSame {}

  @Serde(of = ScalaUDF.class, target = Same.class, method = "listed")
  @AcceptsTypes(STRING)
  @Calls(kernel = Kernels.CONCAT, args = @Arg(STRING))
  abstract static class Listed extends OfSame {
    Expr convert(Expr value) {
      List<Expr> parts = new ArrayList<>(List.of(value));
      parts.add(Exprs.literal(0));
      return Exprs.call(Kernels.CONCAT, parts);
    }
  }

  @Serde(of = ScalaUDF.class, target = Same.class, method = "twice")
  @AcceptsTypes(DOUBLE)
  @Calls(kernel = Kernels.IS_NAN)
  @Calls(
      kernel = Kernels.IF_ELSE,
      args = {@Arg(BOOLEAN), @Arg(DOUBLE), @Arg(DOUBLE)})
  abstract static class Twice extends OfSame {
    Expr convert(Expr value) {
      return Exprs.call(
          Kernels.IF_ELSE, Exprs.call(Kernels.IS_NAN, value), Exprs.literal(Double.NaN), value);
    }
  }

  @Serde(
      of = ScalaUDF.class,
      target = Same.class,
      method = "emptied",
      kernel = Kernels.EMPTY_TO_NULL)
  @AcceptsTypes(STRING)
  abstract static class Emptied extends OfSame {}

  @Serde(of = ScalaUDF.class, target = Same.class, method = "throwing", kernel = Kernels.ABS)
  @AcceptsTypes(INT)
  abstract static class Throwing extends OfSame {
    @Unsupported(reason = "it is zero")
    static boolean isZero(ScalaUDF udf) {
      return ((Literal) udf.children().head()).value().equals(0);
    }
  }

  @Serde(of = Product.class, kernel = Kernels.AVG)
  @AcceptsTypes(DOUBLE)
  abstract static class OtherBuffer extends AggregateSerde<Product> {}
}
