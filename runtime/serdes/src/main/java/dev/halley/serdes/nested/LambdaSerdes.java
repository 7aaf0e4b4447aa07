package dev.halley.serdes.nested;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.ArrayExists;
import org.apache.spark.sql.catalyst.expressions.ArrayFilter;
import org.apache.spark.sql.catalyst.expressions.ArrayForAll;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** The functions that apply a lambda to each element of an array. */
final class LambdaSerdes {
  private LambdaSerdes() {}

  @CodegenDispatchFallback
  abstract static class HigherOrder<T extends Expression> extends ExpressionSerde<T> {
    @Unsupported(
        reason = "its lambda is nondeterministic, and must see the elements in Spark's order")
    static boolean lambdaHasState(Expression node) {
      return !node.children().last().deterministic();
    }
  }

  @Serde(of = ArrayTransform.class, kernel = Kernels.TRANSFORM)
  @AcceptsTypes(args = {@Arg(ARRAY), @Arg(value = CARRIED, lambda = true)})
  abstract static class ArrayTransformSerde extends HigherOrder<ArrayTransform> {}

  @Serde(of = ArrayFilter.class, kernel = Kernels.FILTER)
  @AcceptsTypes(args = {@Arg(ARRAY), @Arg(value = BOOLEAN, lambda = true)})
  abstract static class ArrayFilterSerde extends HigherOrder<ArrayFilter> {}

  @Serde(of = ArrayForAll.class, kernel = Kernels.FOR_ALL)
  @AcceptsTypes(args = {@Arg(ARRAY), @Arg(value = BOOLEAN, lambda = true)})
  abstract static class ArrayForAllSerde extends HigherOrder<ArrayForAll> {}

  @Serde(of = ArrayExists.class, kernel = Kernels.EXISTS)
  @AcceptsTypes(args = {@Arg(ARRAY), @Arg(value = BOOLEAN, lambda = true)})
  abstract static class ArrayExistsSerde extends HigherOrder<ArrayExists> {
    @Unsupported(
        reason = "Halley gives null where the legacy rule gives false",
        remedy = "spark.sql.legacy.followThreeValuedLogicInArrayExists=true")
    static boolean isLegacy(ArrayExists node) {
      return !node.followThreeValuedLogic();
    }
  }
}
