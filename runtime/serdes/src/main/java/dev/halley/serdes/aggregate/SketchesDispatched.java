package dev.halley.serdes.aggregate;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.BitmapExpressionUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HllSketchEstimate;
import org.apache.spark.sql.catalyst.expressions.HllUnion;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** Functions over the sketches and bitmaps that aggregates build. */
final class SketchesDispatched {
  private SketchesDispatched() {}

  @Serde(
      of = {
        HllSketchEstimate.class,
        HllUnion.class,
      })
  @Unsupported(reason = "it relies on a Java sketch library")
  @CodegenDispatchFallback
  abstract static class Sketches extends ExpressionSerde<Expression> {}

  @Serde(
      of = StaticInvoke.class,
      target = BitmapExpressionUtils.class,
      method = {"bitmapBitPosition", "bitmapBucketNumber", "bitmapCount"})
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class Bitmaps extends ExpressionSerde<StaticInvoke> {}
}
