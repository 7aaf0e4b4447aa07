package dev.halley.serdes.aggregate;

import static dev.halley.annotations.SqlType.ATOMIC;
import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.DAY_TIME_INTERVAL;
import static dev.halley.annotations.SqlType.DECIMAL;
import static dev.halley.annotations.SqlType.INTEGRAL;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.NUMERIC;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;
import static dev.halley.annotations.SqlType.YEAR_MONTH_INTERVAL;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.NoDispatch;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ApproximatePercentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.BloomFilterAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.HyperLogLogPlusPlus;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileDisc;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.HyperLogLogPlusPlusHelper;
import org.apache.spark.sql.errors.QueryExecutionErrors;
import org.apache.spark.sql.internal.SQLConf;

/** Percentiles, distinct counts and Bloom filters. */
final class SketchSerdes {
  private SketchSerdes() {}

  @Serde(of = Percentile.class, kernel = Kernels.PERCENTILE)
  @AcceptsTypes(args = {@Arg({NUMERIC, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL}), @Arg(INTEGRAL)})
  abstract static class Continuous extends AggregateSerde<Percentile> {
    @Arguments
    static List<Expression> valueAndFrequency(Percentile node) {
      return List.of(node.child(), node.frequencyExpression());
    }

    @Extracts
    static double[] percentages(Percentile node) {
      return percentagesOf(node.percentageExpression());
    }

    @Extracts
    static boolean descending(Percentile node) {
      return node.reverse();
    }

    /** How an error names a negative frequency. */
    @Extracts
    static String frequencySql(Percentile node) {
      return QueryExecutionErrors.toSQLExpr(node.frequencyExpression());
    }
  }

  @Serde(of = PercentileDisc.class, kernel = Kernels.PERCENTILE_DISC)
  @AcceptsTypes({NUMERIC, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL})
  abstract static class Discrete extends AggregateSerde<PercentileDisc> {
    @Arguments
    static List<Expression> value(PercentileDisc node) {
      return List.of(node.child());
    }

    @Extracts
    static double[] percentages(PercentileDisc node) {
      return percentagesOf(node.percentageExpression());
    }

    @Extracts
    static boolean descending(PercentileDisc node) {
      return node.reverse();
    }

    @Extracts
    static boolean legacy(PercentileDisc node) {
      return node.legacyCalculation();
    }
  }

  @Serde(of = ApproximatePercentile.class, kernel = Kernels.PERCENTILE_APPROX)
  @AcceptsTypes(
      value = {NUMERIC, DATE, TIMESTAMP, TIMESTAMP_NTZ, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL},
      maxPrecision = 15)
  @Unsupported(
      types = DECIMAL,
      reason = "Spark rounds a decimal of over 15 digits through the JVM's text for a double")
  abstract static class Approximate extends AggregateSerde<ApproximatePercentile> {
    @Arguments
    static List<Expression> value(ApproximatePercentile node) {
      return List.of(node.child());
    }

    @Extracts
    static double[] percentages(ApproximatePercentile node) {
      return percentagesOf(node.percentageExpression());
    }

    @Extracts
    static long accuracy(ApproximatePercentile node) {
      return longOf(node.accuracyExpression());
    }
  }

  @Serde(of = HyperLogLogPlusPlus.class, kernel = Kernels.APPROX_COUNT_DISTINCT)
  @AcceptsTypes(ATOMIC)
  abstract static class DistinctCount extends AggregateSerdes.Unordered<HyperLogLogPlusPlus> {
    private static final int LEAST_BITS = 4;

    @Requires(
        reason =
            "the relative error is below 0.22%, for which each group would need over 50,000 columns",
        advice = "allow a relative error of 0.22% or more")
    static Optional<Integer> bits(HyperLogLogPlusPlus node) {
      int bits = bitsOf(node);
      return Optional.of(bits)
          .filter(each -> each - LEAST_BITS < HyperLogLogPlusPlusHelper.THRESHOLDS().length);
    }

    /** Spark's tables for correcting the estimate. */
    @Extracts
    static double[] measurements(HyperLogLogPlusPlus node) {
      int row = bitsOf(node) - LEAST_BITS;
      return Stream.of(
              new double[] {HyperLogLogPlusPlusHelper.THRESHOLDS()[row]},
              HyperLogLogPlusPlusHelper.RAW_ESTIMATE_DATA()[row],
              HyperLogLogPlusPlusHelper.BIAS_DATA()[row])
          .flatMapToDouble(Arrays::stream)
          .toArray();
    }

    /** The buffer has just enough words for a power of two of registers. */
    private static int bitsOf(HyperLogLogPlusPlus node) {
      int room = node.hllppHelper().numWords() * HyperLogLogPlusPlusHelper.REGISTERS_PER_WORD();
      return Integer.numberOfTrailingZeros(Integer.highestOneBit(room));
    }
  }

  @Serde(of = BloomFilterAggregate.class, kernel = Kernels.BLOOM_FILTER_AGG)
  @AcceptsTypes({INTEGRAL, STRING})
  abstract static class BloomFilter extends AggregateSerdes.Unordered<BloomFilterAggregate> {
    @Arguments
    static List<Expression> value(BloomFilterAggregate node) {
      return List.of(node.child());
    }

    @Extracts
    static long items(BloomFilterAggregate node, Settings settings) {
      long most = (Long) settings.sql().getConf(SQLConf.RUNTIME_BLOOM_FILTER_MAX_NUM_ITEMS());
      return Math.min(longOf(node.estimatedNumItemsExpression()), most);
    }

    @Extracts
    static long bits(BloomFilterAggregate node, Settings settings) {
      long most = (Long) settings.sql().getConf(SQLConf.RUNTIME_BLOOM_FILTER_MAX_NUM_BITS());
      return Math.min(longOf(node.numBitsExpression()), most);
    }
  }

  @Serde(of = BloomFilterMightContain.class, kernel = Kernels.MIGHT_CONTAIN)
  @AcceptsTypes(args = {@Arg(BINARY), @Arg(LONG)})
  @NoDispatch(reason = "Spark reads the filter once, before there is a row to pass it in")
  abstract static class MightContain extends ExpressionSerde<BloomFilterMightContain> {}

  private static long longOf(Expression constant) {
    return ((Number) constant.eval(null)).longValue();
  }

  private static double[] percentagesOf(Expression constant) {
    Object value = constant.eval(null);
    return value instanceof ArrayData all ? all.toDoubleArray() : new double[] {(Double) value};
  }
}
