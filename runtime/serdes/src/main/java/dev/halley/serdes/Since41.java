package dev.halley.serdes;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.ApproxTopKEstimate;
import org.apache.spark.sql.catalyst.expressions.BitmapAndAgg;
import org.apache.spark.sql.catalyst.expressions.CheckInvariant;
import org.apache.spark.sql.catalyst.expressions.Expression;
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
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.ApproxTopK;
import org.apache.spark.sql.catalyst.expressions.aggregate.ApproxTopKAccumulate;
import org.apache.spark.sql.catalyst.expressions.aggregate.ApproxTopKCombine;
import org.apache.spark.sql.catalyst.expressions.aggregate.KllMergeAggBigint;
import org.apache.spark.sql.catalyst.expressions.aggregate.KllMergeAggDouble;
import org.apache.spark.sql.catalyst.expressions.aggregate.KllMergeAggFloat;
import org.apache.spark.sql.catalyst.expressions.aggregate.KllSketchAggBigint;
import org.apache.spark.sql.catalyst.expressions.aggregate.KllSketchAggDouble;
import org.apache.spark.sql.catalyst.expressions.aggregate.KllSketchAggFloat;
import org.apache.spark.sql.catalyst.expressions.aggregate.ThetaIntersectionAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.ThetaSketchAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.ThetaUnionAgg;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.STUtils;

/** The nodes without a kernel that Spark 4.0 lacks. */
final class Since41 {
  private Since41() {}

  @Serde(
      of = {
        ApproxTopK.class,
        ApproxTopKAccumulate.class,
        ApproxTopKCombine.class,
        KllMergeAggBigint.class,
        KllMergeAggDouble.class,
        KllMergeAggFloat.class,
        KllSketchAggBigint.class,
        KllSketchAggDouble.class,
        KllSketchAggFloat.class,
        ThetaIntersectionAgg.class,
        ThetaSketchAgg.class,
        ThetaUnionAgg.class
      })
  @Unsupported(reason = "its result comes from a Java sketch library, which Halley does not have")
  abstract static class SketchAggregates extends AggregateSerde<AggregateFunction> {}

  @Serde(of = BitmapAndAgg.class)
  @Unsupported(reason = "Halley has no native version of this aggregate")
  abstract static class OtherAggregates extends AggregateSerde<AggregateFunction> {}

  @Serde(
      of = {
        ApproxTopKEstimate.class,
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
  @Unsupported(reason = "it relies on a Java sketch library")
  @CodegenDispatchFallback
  abstract static class Sketches extends ExpressionSerde<Expression> {}

  @Serde(of = CheckInvariant.class)
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class Assertion extends ExpressionSerde<CheckInvariant> {}

  @Serde(
      of = StaticInvoke.class,
      target = STUtils.class,
      method = {"stAsBinary", "stGeogFromWKB", "stGeomFromWKB", "stSetSrid", "stSrid"})
  @Unsupported(reason = "Halley cannot hold a geometry or a geography")
  @CodegenDispatchFallback
  abstract static class Spatial extends ExpressionSerde<StaticInvoke> {}
}
