package dev.halley.serdes.time;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.CastTimestampNTZToLong;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.CurrentTimestamp;
import org.apache.spark.sql.catalyst.expressions.DateAddInterval;
import org.apache.spark.sql.catalyst.expressions.DivideDTInterval;
import org.apache.spark.sql.catalyst.expressions.DivideInterval;
import org.apache.spark.sql.catalyst.expressions.DivideYMInterval;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalDays;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalHours;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalMinutes;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalMonths;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalSeconds;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalYears;
import org.apache.spark.sql.catalyst.expressions.ExtractIntervalDays;
import org.apache.spark.sql.catalyst.expressions.ExtractIntervalHours;
import org.apache.spark.sql.catalyst.expressions.ExtractIntervalMinutes;
import org.apache.spark.sql.catalyst.expressions.ExtractIntervalMonths;
import org.apache.spark.sql.catalyst.expressions.ExtractIntervalSeconds;
import org.apache.spark.sql.catalyst.expressions.ExtractIntervalYears;
import org.apache.spark.sql.catalyst.expressions.LocalTimestamp;
import org.apache.spark.sql.catalyst.expressions.MakeDTInterval;
import org.apache.spark.sql.catalyst.expressions.MakeInterval;
import org.apache.spark.sql.catalyst.expressions.MakeTimestamp;
import org.apache.spark.sql.catalyst.expressions.MakeYMInterval;
import org.apache.spark.sql.catalyst.expressions.MultiplyDTInterval;
import org.apache.spark.sql.catalyst.expressions.MultiplyInterval;
import org.apache.spark.sql.catalyst.expressions.MultiplyYMInterval;
import org.apache.spark.sql.catalyst.expressions.Now;
import org.apache.spark.sql.catalyst.expressions.PreciseTimestampConversion;
import org.apache.spark.sql.catalyst.expressions.TimestampAdd;
import org.apache.spark.sql.catalyst.expressions.TimestampDiff;

/** Date, time and interval expressions that only the dispatcher runs. */
final class TimeDispatched {
  private TimeDispatched() {}

  @Serde(
      of = {
        DateAddInterval.class,
        TimestampAdd.class,
        TimestampDiff.class,
        CastTimestampNTZToLong.class,
        MakeTimestamp.class,
        PreciseTimestampConversion.class
      })
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class CalendarFunctions extends ExpressionSerde<Expression> {}

  /** The optimizer turns these into literals, except in a streaming query. */
  @Serde(of = {CurrentDate.class, CurrentTimestamp.class, LocalTimestamp.class, Now.class})
  @Unsupported(reason = "it reads the JVM's clock")
  @CodegenDispatchFallback
  abstract static class Clocks extends ExpressionSerde<Expression> {}

  @Serde(
      of = {
        DivideDTInterval.class,
        DivideInterval.class,
        DivideYMInterval.class,
        ExtractANSIIntervalDays.class,
        ExtractANSIIntervalHours.class,
        ExtractANSIIntervalMinutes.class,
        ExtractANSIIntervalMonths.class,
        ExtractANSIIntervalSeconds.class,
        ExtractANSIIntervalYears.class,
        ExtractIntervalDays.class,
        ExtractIntervalHours.class,
        ExtractIntervalMinutes.class,
        ExtractIntervalMonths.class,
        ExtractIntervalSeconds.class,
        ExtractIntervalYears.class,
        MakeDTInterval.class,
        MakeInterval.class,
        MakeYMInterval.class,
        MultiplyDTInterval.class,
        MultiplyInterval.class,
        MultiplyYMInterval.class
      })
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class IntervalFunctions extends ExpressionSerde<Expression> {}
}
