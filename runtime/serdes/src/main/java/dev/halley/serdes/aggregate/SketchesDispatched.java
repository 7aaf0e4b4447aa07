package dev.halley.serdes.aggregate;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.ApproxTopKEstimate;
import org.apache.spark.sql.catalyst.expressions.BitmapExpressionUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HllSketchEstimate;
import org.apache.spark.sql.catalyst.expressions.HllUnion;
import org.apache.spark.sql.catalyst.expressions.KllSketchGetNBigint;
import org.apache.spark.sql.catalyst.expressions.KllSketchGetNDouble;
import org.apache.spark.sql.catalyst.expressions.KllSketchGetNFloat;
import org.apache.spark.sql.catalyst.expressions.KllSketchGetQuantileBigint;
import org.apache.spark.sql.catalyst.expressions.KllSketchGetQuantileDouble;
import org.apache.spark.sql.catalyst.expressions.KllSketchGetQuantileFloat;
import org.apache.spark.sql.catalyst.expressions.KllSketchGetRankBigint;
import org.apache.spark.sql.catalyst.expressions.KllSketchGetRankDouble;
import org.apache.spark.sql.catalyst.expressions.KllSketchGetRankFloat;
import org.apache.spark.sql.catalyst.expressions.KllSketchMergeBigint;
import org.apache.spark.sql.catalyst.expressions.KllSketchMergeDouble;
import org.apache.spark.sql.catalyst.expressions.KllSketchMergeFloat;
import org.apache.spark.sql.catalyst.expressions.KllSketchToStringBigint;
import org.apache.spark.sql.catalyst.expressions.KllSketchToStringDouble;
import org.apache.spark.sql.catalyst.expressions.KllSketchToStringFloat;
import org.apache.spark.sql.catalyst.expressions.ThetaDifference;
import org.apache.spark.sql.catalyst.expressions.ThetaIntersection;
import org.apache.spark.sql.catalyst.expressions.ThetaSketchEstimate;
import org.apache.spark.sql.catalyst.expressions.ThetaUnion;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** Functions over the sketches and bitmaps that aggregates build. */
final class SketchesDispatched {
  private SketchesDispatched() {}

  @Serde(
      of = {
        ApproxTopKEstimate.class,
        HllSketchEstimate.class,
        HllUnion.class,
        ThetaDifference.class,
        ThetaIntersection.class,
        ThetaSketchEstimate.class,
        ThetaUnion.class,
        KllSketchGetNBigint.class,
        KllSketchGetNDouble.class,
        KllSketchGetNFloat.class,
        KllSketchGetQuantileBigint.class,
        KllSketchGetQuantileDouble.class,
        KllSketchGetQuantileFloat.class,
        KllSketchGetRankBigint.class,
        KllSketchGetRankDouble.class,
        KllSketchGetRankFloat.class,
        KllSketchMergeBigint.class,
        KllSketchMergeDouble.class,
        KllSketchMergeFloat.class,
        KllSketchToStringBigint.class,
        KllSketchToStringDouble.class,
        KllSketchToStringFloat.class
      })
  @Unsupported(reason = "it relies on the DataSketches library for Java")
  @CodegenDispatchFallback
  abstract static class Sketches extends ExpressionSerde<Expression> {}

  @Serde(
      of = StaticInvoke.class,
      target = BitmapExpressionUtils.class,
      method = {"bitmapBitPosition", "bitmapBucketNumber", "bitmapCount"})
  @Unsupported(reason = "it has no native kernel")
  @CodegenDispatchFallback
  abstract static class Bitmaps extends ExpressionSerde<StaticInvoke> {}
}
