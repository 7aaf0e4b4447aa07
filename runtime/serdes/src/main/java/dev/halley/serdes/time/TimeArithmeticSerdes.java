package dev.halley.serdes.time;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.BYTE;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.SHORT;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;
import static dev.halley.annotations.SqlType.YEAR_MONTH_INTERVAL;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Modes;
import org.apache.spark.sql.catalyst.expressions.AddMonths;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.DateDiff;
import org.apache.spark.sql.catalyst.expressions.DateSub;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LastDay;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MonthsBetween;
import org.apache.spark.sql.catalyst.expressions.NextDay;
import org.apache.spark.sql.catalyst.expressions.SubtractDates;
import org.apache.spark.sql.catalyst.expressions.SubtractTimestamps;
import org.apache.spark.sql.catalyst.expressions.TimestampAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.TruncDate;
import org.apache.spark.sql.catalyst.expressions.TruncTimestamp;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.DateTimeUtils$;
import org.apache.spark.unsafe.types.UTF8String;

/** Adding to, subtracting and truncating dates and timestamps. */
final class TimeArithmeticSerdes {
  private TimeArithmeticSerdes() {}

  @Serde(of = DateAdd.class, kernel = Kernels.DATE_ADD)
  @AcceptsTypes(args = {@Arg(DATE), @Arg(INT)})
  @AcceptsTypes(
      args = {
        @Arg(DATE),
        @Arg(
            value = {BYTE, SHORT},
            castTo = INT)
      })
  @CodegenDispatchFallback
  abstract static class DateAddSerde extends ExpressionSerde<DateAdd> {}

  @Serde(of = DateSub.class, kernel = Kernels.DATE_SUB)
  @AcceptsTypes(args = {@Arg(DATE), @Arg(INT)})
  @AcceptsTypes(
      args = {
        @Arg(DATE),
        @Arg(
            value = {BYTE, SHORT},
            castTo = INT)
      })
  @CodegenDispatchFallback
  abstract static class DateSubSerde extends ExpressionSerde<DateSub> {}

  @Serde(of = DateDiff.class, kernel = Kernels.DATE_DIFF)
  @AcceptsTypes(value = DATE, arity = 2)
  @CodegenDispatchFallback
  abstract static class DateDiffSerde extends ExpressionSerde<DateDiff> {}

  @Serde(
      of = {AddMonths.class, DateAddYMInterval.class},
      kernel = Kernels.ADD_MONTHS)
  @AcceptsTypes(args = {@Arg(DATE), @Arg({INT, YEAR_MONTH_INTERVAL})})
  @CodegenDispatchFallback
  abstract static class AddMonthsSerde extends ExpressionSerde<Expression> {}

  @Serde(of = LastDay.class, kernel = Kernels.LAST_DAY)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class LastDaySerde extends ExpressionSerde<LastDay> {}

  @Serde(
      of = NextDay.class,
      kernel = Kernels.NEXT_DAY,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(args = {@Arg(DATE), @Arg(STRING)})
  @CodegenDispatchFallback
  abstract static class NextDaySerde extends ExpressionSerde<NextDay> {
    @Mode
    static EvalMode mode(NextDay node) {
      return Modes.of(node.failOnError());
    }
  }

  @Serde(of = SubtractDates.class, kernel = Kernels.SUBTRACT_DATES)
  @AcceptsTypes(value = DATE, arity = 2)
  @CodegenDispatchFallback
  abstract static class SubtractDatesSerde extends ExpressionSerde<SubtractDates> {
    @Unsupported(
        reason = "Halley does not compute the legacy interval type",
        remedy = "spark.sql.legacy.interval.enabled=false")
    static boolean isLegacy(SubtractDates node) {
      return node.legacyInterval();
    }
  }

  @Serde(of = SubtractTimestamps.class, kernel = Kernels.SUBTRACT_TIMESTAMPS)
  @AcceptsTypes(
      value = {TIMESTAMP, TIMESTAMP_NTZ},
      arity = 2)
  @CodegenDispatchFallback
  abstract static class SubtractTimestampsSerde extends Zoned<SubtractTimestamps> {
    @Unsupported(
        reason = "Halley does not compute the legacy interval type",
        remedy = "spark.sql.legacy.interval.enabled=false")
    static boolean isLegacy(SubtractTimestamps node) {
      return node.legacyInterval();
    }
  }

  @Serde(of = TimestampAddYMInterval.class, kernel = Kernels.TIMESTAMP_ADD_MONTHS)
  @AcceptsTypes(args = {@Arg({TIMESTAMP, TIMESTAMP_NTZ}), @Arg(YEAR_MONTH_INTERVAL)})
  @CodegenDispatchFallback
  abstract static class TimestampAddYMIntervalSerde extends Zoned<TimestampAddYMInterval> {}

  @Serde(of = MonthsBetween.class, kernel = Kernels.MONTHS_BETWEEN)
  @AcceptsTypes(args = {@Arg(TIMESTAMP), @Arg(TIMESTAMP), @Arg(BOOLEAN)})
  @CodegenDispatchFallback
  abstract static class MonthsBetweenSerde extends Zoned<MonthsBetween> {}

  @Serde(of = TruncDate.class, kernel = Kernels.TRUNCATE_DATE)
  @AcceptsTypes(args = {@Arg(DATE), @Arg(STRING)})
  @CodegenDispatchFallback
  abstract static class TruncDateSerde extends ExpressionSerde<TruncDate> {
    /** Spark then gives null without evaluating the other argument. */
    @Unsupported(reason = "its constant unit is not one that it truncates to")
    static boolean unitIsInvalid(TruncDate node) {
      return node.format() instanceof Literal unit
          && DateTimeUtils.parseTruncLevel((UTF8String) unit.value())
              < DateTimeUtils$.MODULE$.MIN_LEVEL_OF_DATE_TRUNC();
    }
  }

  @Serde(of = TruncTimestamp.class, kernel = Kernels.TRUNCATE_TIMESTAMP)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(TIMESTAMP)})
  @CodegenDispatchFallback
  abstract static class TruncTimestampSerde extends Zoned<TruncTimestamp> {
    /** Spark then gives null without evaluating the other argument. */
    @Unsupported(reason = "its constant unit is not one that it truncates to")
    static boolean unitIsInvalid(TruncTimestamp node) {
      return node.format() instanceof Literal unit
          && DateTimeUtils.parseTruncLevel((UTF8String) unit.value())
              < DateTimeUtils$.MODULE$.MIN_LEVEL_OF_TIMESTAMP_TRUNC();
    }
  }
}
