package dev.halley.serdes.nested;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.DOUBLE;
import static dev.halley.annotations.SqlType.FLOAT;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.NUMERIC;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.ArrayExists;
import org.apache.spark.sql.catalyst.expressions.ArrayFilter;
import org.apache.spark.sql.catalyst.expressions.ArrayForAll;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;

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

  @Serde(of = ArrayAggregate.class, kernel = Kernels.ADD_UP)
  @AcceptsTypes(
      args = {
        @Arg(ARRAY),
        @Arg(INT),
        @Arg(value = INT, lambda = true),
        @Arg(value = NUMERIC, lambda = true)
      })
  @AcceptsTypes(
      args = {
        @Arg(ARRAY),
        @Arg(LONG),
        @Arg(value = LONG, lambda = true),
        @Arg(value = NUMERIC, lambda = true)
      })
  @AcceptsTypes(
      args = {
        @Arg(ARRAY),
        @Arg(FLOAT),
        @Arg(value = FLOAT, lambda = true),
        @Arg(value = NUMERIC, lambda = true)
      })
  @AcceptsTypes(
      args = {
        @Arg(ARRAY),
        @Arg(DOUBLE),
        @Arg(value = DOUBLE, lambda = true),
        @Arg(value = NUMERIC, lambda = true)
      })
  abstract static class ArrayAggregateSerde extends HigherOrder<ArrayAggregate> {
    @Unsupported(
        reason = "Halley has a native version only for a sum, such as (sum, x) -> sum + x * x")
    static boolean isNoSum(ArrayAggregate node) {
      return !(node.merge() instanceof LambdaFunction merge
          && merge.deterministic()
          && merge.function() instanceof Add add
          && (isSum(merge, add.left(), add.right()) || isSum(merge, add.right(), add.left())));
    }

    private static boolean isSum(LambdaFunction merge, Expression total, Expression term) {
      ExprId id = merge.arguments().head().exprId();
      return isVariable(total, id) && !term.exists(part -> isVariable(part, id));
    }

    private static boolean isVariable(Expression node, ExprId id) {
      return node instanceof NamedLambdaVariable variable && variable.exprId().equals(id);
    }
  }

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
