package dev.halley.serdes.time;

import static dev.halley.annotations.SqlType.DAY_TIME_INTERVAL;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.CurrentTime;
import org.apache.spark.sql.catalyst.expressions.TimestampAddInterval;
import org.apache.spark.sql.catalyst.expressions.ToTimeParser;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.DateTimeUtils$;

/** The serdes of time for nodes that Spark 4.0 lacks. */
final class Since41 {
  private Since41() {}

  @Serde(of = CurrentTime.class)
  @Unsupported(reason = "it reads the JVM's clock")
  @CodegenDispatchFallback
  abstract static class Clock extends ExpressionSerde<CurrentTime> {}

  @Serde(of = TimestampAddInterval.class, kernel = Kernels.TIMESTAMP_ADD_TIME)
  @AcceptsTypes(args = {@Arg({TIMESTAMP, TIMESTAMP_NTZ}), @Arg(DAY_TIME_INTERVAL)})
  @CodegenDispatchFallback
  abstract static class TimestampAddIntervalSerde extends Zoned<TimestampAddInterval> {}

  @Serde(
      of = StaticInvoke.class,
      target = DateTimeUtils$.class,
      method = {
        "getHoursOfTime",
        "getMinutesOfTime",
        "getSecondsOfTime",
        "getSecondsOfTimeWithFraction",
        "makeTime",
        "makeTimestamp",
        "makeTimestampNTZ",
        "subtractTimes",
        "timeAddInterval",
        "timeDiff",
        "timeTrunc"
      })
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class TimeOfDay extends ExpressionSerde<StaticInvoke> {}

  @Serde(of = Invoke.class, target = ToTimeParser.class, method = "parse")
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class ParseTimeOfDay extends ExpressionSerde<Invoke> {}
}
