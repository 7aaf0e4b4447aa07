package dev.halley.serdes.aggregate;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.SqlType.DOUBLE;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Reads;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.Modes;
import dev.halley.serde.Settings;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Corr;
import org.apache.spark.sql.catalyst.expressions.aggregate.CovPopulation;
import org.apache.spark.sql.catalyst.expressions.aggregate.CovSample;
import org.apache.spark.sql.catalyst.expressions.aggregate.Kurtosis;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrR2;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrReplacement;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSXY;
import org.apache.spark.sql.catalyst.expressions.aggregate.Skewness;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevPop;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevSamp;
import org.apache.spark.sql.catalyst.expressions.aggregate.VariancePop;
import org.apache.spark.sql.catalyst.expressions.aggregate.VarianceSamp;

/** The aggregate functions that describe spread and correlation. */
final class MomentSerdes {
  private MomentSerdes() {}

  abstract static class Moment<T extends AggregateFunction> extends AggregateSerde<T> {
    /** These functions keep no mode of their own, and divide in the session's. */
    @Mode
    static EvalMode mode(AggregateFunction function, Settings settings) {
      return Modes.of(settings.sql().ansiEnabled());
    }

    /** The classes that can meet an undefined value all have this flag as their last field. */
    @Extracts
    @Reads("nullOnDivideByZero")
    static boolean undefinedIsNull(AggregateFunction function) {
      return !Boolean.FALSE.equals(function.productElement(function.productArity() - 1));
    }
  }

  @AcceptsTypes(DOUBLE)
  abstract static class OfValues<T extends AggregateFunction> extends Moment<T> {}

  @AcceptsTypes(value = DOUBLE, arity = 2)
  abstract static class OfPairs<T extends AggregateFunction> extends Moment<T> {}

  @Serde(
      of = VariancePop.class,
      kernel = Kernels.VAR_POP,
      modes = {LEGACY, ANSI})
  abstract static class PopulationVariance extends OfValues<VariancePop> {}

  @Serde(
      of = VarianceSamp.class,
      kernel = Kernels.VAR_SAMP,
      modes = {LEGACY, ANSI})
  abstract static class SampleVariance extends OfValues<VarianceSamp> {}

  @Serde(
      of = StddevPop.class,
      kernel = Kernels.STDDEV_POP,
      modes = {LEGACY, ANSI})
  abstract static class PopulationDeviation extends OfValues<StddevPop> {}

  @Serde(
      of = StddevSamp.class,
      kernel = Kernels.STDDEV_SAMP,
      modes = {LEGACY, ANSI})
  abstract static class SampleDeviation extends OfValues<StddevSamp> {}

  /** What Spark turns {@code regr_sxx} and {@code regr_syy} into. */
  @Serde(
      of = RegrReplacement.class,
      kernel = Kernels.SUM_OF_SQUARES,
      modes = {LEGACY, ANSI})
  abstract static class SumOfSquares extends OfValues<RegrReplacement> {}

  @Serde(
      of = Skewness.class,
      kernel = Kernels.SKEWNESS,
      modes = {LEGACY, ANSI})
  abstract static class Skew extends OfValues<Skewness> {}

  @Serde(
      of = Kurtosis.class,
      kernel = Kernels.KURTOSIS,
      modes = {LEGACY, ANSI})
  abstract static class ExcessKurtosis extends OfValues<Kurtosis> {}

  @Serde(
      of = CovPopulation.class,
      kernel = Kernels.COVAR_POP,
      modes = {LEGACY, ANSI})
  abstract static class PopulationCovariance extends OfPairs<CovPopulation> {}

  @Serde(
      of = CovSample.class,
      kernel = Kernels.COVAR_SAMP,
      modes = {LEGACY, ANSI})
  abstract static class SampleCovariance extends OfPairs<CovSample> {}

  @Serde(
      of = RegrSXY.class,
      kernel = Kernels.REGR_SXY,
      modes = {LEGACY, ANSI})
  abstract static class SumOfProducts extends OfPairs<RegrSXY> {}

  @Serde(
      of = Corr.class,
      kernel = Kernels.CORR,
      modes = {LEGACY, ANSI})
  abstract static class Correlation extends OfPairs<Corr> {}

  @Serde(
      of = RegrR2.class,
      kernel = Kernels.REGR_R2,
      modes = {LEGACY, ANSI})
  abstract static class Determination extends OfPairs<RegrR2> {}
}
