package dev.halley.serdes.aggregate;

import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.WindowSerde;
import org.apache.spark.sql.catalyst.expressions.BitmapConstructAgg;
import org.apache.spark.sql.catalyst.expressions.BitmapOrAgg;
import org.apache.spark.sql.catalyst.expressions.EWM;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullIndex;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.ApproxCountDistinctForIntervals;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectTopK;
import org.apache.spark.sql.catalyst.expressions.aggregate.CountMinSketchAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.HistogramNumeric;
import org.apache.spark.sql.catalyst.expressions.aggregate.HllSketchAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.HllUnionAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasCovar;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasKurtosis;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasMode;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasProduct;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasSkewness;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasStddev;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasVariance;
import org.apache.spark.sql.catalyst.expressions.aggregate.Product;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrIntercept;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSlope;
import org.apache.spark.sql.catalyst.expressions.aggregate.V2Aggregator;
import org.apache.spark.sql.catalyst.expressions.variant.SchemaOfVariantAgg;
import org.apache.spark.sql.execution.aggregate.ComplexTypedAggregateExpression;
import org.apache.spark.sql.execution.aggregate.ScalaAggregator;
import org.apache.spark.sql.execution.aggregate.ScalaUDAF;
import org.apache.spark.sql.execution.aggregate.SimpleTypedAggregateExpression;
import org.apache.spark.sql.execution.stat.CollectFrequentItems;

/** The aggregate and window functions that have no kernel. Their operators stay on Spark. */
final class UnsupportedAggregates {
  private UnsupportedAggregates() {}

  @Serde(
      of = {
        CountMinSketchAgg.class,
        HllSketchAgg.class,
        HllUnionAgg.class,
      })
  @Unsupported(reason = "its result comes from a Java sketch library, which Halley does not have")
  abstract static class Sketches extends AggregateSerde<AggregateFunction> {}

  @Serde(of = PandasMode.class)
  @Unsupported(reason = "Spark lists equally frequent values in the order of a JVM hash map")
  abstract static class MostFrequent extends AggregateSerde<AggregateFunction> {}

  @Serde(
      of = {
        ScalaUDAF.class,
        ScalaAggregator.class,
        SimpleTypedAggregateExpression.class,
        ComplexTypedAggregateExpression.class,
        V2Aggregator.class
      })
  @Unsupported(reason = "a user-defined aggregate keeps its state in the JVM")
  abstract static class UserDefined extends AggregateSerde<AggregateFunction> {}

  @Serde(
      of = {
        ApproxCountDistinctForIntervals.class,
        BitmapConstructAgg.class,
        BitmapOrAgg.class,
        CollectFrequentItems.class,
        CollectTopK.class,
        HistogramNumeric.class,
        PandasCovar.class,
        PandasKurtosis.class,
        PandasProduct.class,
        PandasSkewness.class,
        PandasStddev.class,
        PandasVariance.class,
        Product.class,
        RegrIntercept.class,
        RegrSlope.class,
        SchemaOfVariantAgg.class
      })
  @Unsupported(reason = "Halley has no native version of this aggregate")
  abstract static class Others extends AggregateSerde<AggregateFunction> {}

  @Serde(of = {EWM.class, NullIndex.class})
  @Unsupported(reason = "Halley has no native version of this window function of the pandas API")
  abstract static class PandasWindows extends WindowSerde<Expression> {}
}
