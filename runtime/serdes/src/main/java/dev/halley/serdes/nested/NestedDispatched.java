package dev.halley.serdes.nested;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.ArrayExpressionUtils;
import org.apache.spark.sql.catalyst.expressions.ArrayInsert;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MapConcat;
import org.apache.spark.sql.catalyst.expressions.MapFilter;
import org.apache.spark.sql.catalyst.expressions.MapFromArrays;
import org.apache.spark.sql.catalyst.expressions.MapFromEntries;
import org.apache.spark.sql.catalyst.expressions.MapSort;
import org.apache.spark.sql.catalyst.expressions.MapZipWith;
import org.apache.spark.sql.catalyst.expressions.TransformKeys;
import org.apache.spark.sql.catalyst.expressions.TransformValues;
import org.apache.spark.sql.catalyst.expressions.ZipWith;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** Array, map, struct and lambda expressions that only the dispatcher runs. */
final class NestedDispatched {
  private NestedDispatched() {}

  @Serde(of = {CreateMap.class, MapFromArrays.class, MapFromEntries.class})
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class ContainerConstructors extends ExpressionSerde<Expression> {}

  @Serde(of = ArrayInsert.class)
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class ArrayFunctions extends ExpressionSerde<Expression> {}

  @Serde(
      of = {
        MapConcat.class,
        MapSort.class,
      })
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class MapFunctions extends ExpressionSerde<Expression> {}

  @Serde(
      of = {
        MapFilter.class,
        MapZipWith.class,
        TransformKeys.class,
        TransformValues.class,
        ZipWith.class
      })
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class LambdaFunctions extends ExpressionSerde<Expression> {}

  @Serde(of = StaticInvoke.class, target = ArrayExpressionUtils.class, method = "binarySearch")
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class BinarySearch extends ExpressionSerde<StaticInvoke> {}
}
