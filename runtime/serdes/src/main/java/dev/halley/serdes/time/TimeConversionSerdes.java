package dev.halley.serdes.time;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.SqlType.BYTE;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.SHORT;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Modes;
import dev.halley.serde.Zones;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.ConvertTimezone;
import org.apache.spark.sql.catalyst.expressions.DateFromUnixDate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FromUTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.MakeDate;
import org.apache.spark.sql.catalyst.expressions.MicrosToTimestamp;
import org.apache.spark.sql.catalyst.expressions.MillisToTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToUTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnixDate;
import org.apache.spark.sql.catalyst.expressions.UnixMicros;
import org.apache.spark.sql.catalyst.expressions.UnixMillis;
import org.apache.spark.sql.catalyst.expressions.UnixSeconds;

/** Between dates or timestamps and plain numbers, and between zones. */
final class TimeConversionSerdes {
  private TimeConversionSerdes() {}

  private static final String NAMED_ZONE = "the time zone must be a valid constant";

  @Serde(of = UnixDate.class, kernel = Kernels.UNIX_DATE)
  @AcceptsTypes(DATE)
  @CodegenDispatchFallback
  abstract static class UnixDateSerde extends ExpressionSerde<UnixDate> {}

  @Serde(of = DateFromUnixDate.class, kernel = Kernels.DATE_FROM_UNIX_DATE)
  @AcceptsTypes(INT)
  @CodegenDispatchFallback
  abstract static class DateFromUnixDateSerde extends ExpressionSerde<DateFromUnixDate> {}

  @Serde(of = UnixSeconds.class, kernel = Kernels.UNIX_SECONDS)
  @AcceptsTypes(TIMESTAMP)
  @CodegenDispatchFallback
  abstract static class UnixSecondsSerde extends ExpressionSerde<UnixSeconds> {}

  @Serde(of = UnixMillis.class, kernel = Kernels.UNIX_MILLIS)
  @AcceptsTypes(TIMESTAMP)
  @CodegenDispatchFallback
  abstract static class UnixMillisSerde extends ExpressionSerde<UnixMillis> {}

  @Serde(of = UnixMicros.class, kernel = Kernels.UNIX_MICROS)
  @AcceptsTypes(TIMESTAMP)
  @CodegenDispatchFallback
  abstract static class UnixMicrosSerde extends ExpressionSerde<UnixMicros> {}

  @Serde(of = MillisToTimestamp.class, kernel = Kernels.MILLIS_TO_TIMESTAMP)
  @AcceptsTypes(LONG)
  @AcceptsTypes(
      value = {BYTE, SHORT, INT},
      castTo = LONG)
  @CodegenDispatchFallback
  abstract static class MillisToTimestampSerde extends ExpressionSerde<MillisToTimestamp> {}

  @Serde(of = MicrosToTimestamp.class, kernel = Kernels.MICROS_TO_TIMESTAMP)
  @AcceptsTypes(LONG)
  @AcceptsTypes(
      value = {BYTE, SHORT, INT},
      castTo = LONG)
  @CodegenDispatchFallback
  abstract static class MicrosToTimestampSerde extends ExpressionSerde<MicrosToTimestamp> {}

  @Serde(
      of = MakeDate.class,
      kernel = Kernels.MAKE_DATE,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(value = INT, arity = 3)
  @CodegenDispatchFallback
  abstract static class MakeDateSerde extends ExpressionSerde<MakeDate> {
    @Mode
    static EvalMode mode(MakeDate node) {
      return Modes.of(node.failOnError());
    }
  }

  abstract static class Shift<T extends BinaryExpression> extends ExpressionSerde<T> {
    @Arguments
    static List<Expression> timestamp(BinaryExpression node) {
      return List.of(node.left());
    }

    @Requires(reason = NAMED_ZONE)
    static Optional<ZoneId> zone(BinaryExpression node) {
      return Zones.named(node.right());
    }
  }

  @Serde(of = FromUTCTimestamp.class, kernel = Kernels.FROM_UTC)
  @AcceptsTypes(TIMESTAMP)
  @CodegenDispatchFallback
  abstract static class FromUtcSerde extends Shift<FromUTCTimestamp> {}

  @Serde(of = ToUTCTimestamp.class, kernel = Kernels.TO_UTC)
  @AcceptsTypes(TIMESTAMP)
  @CodegenDispatchFallback
  abstract static class ToUtcSerde extends Shift<ToUTCTimestamp> {}

  @Serde(of = ConvertTimezone.class, kernel = Kernels.CONVERT_TIMEZONE)
  @AcceptsTypes(TIMESTAMP_NTZ)
  @CodegenDispatchFallback
  abstract static class ConvertTimezoneSerde extends ExpressionSerde<ConvertTimezone> {
    @Arguments
    static List<Expression> timestamp(ConvertTimezone node) {
      return List.of(node.sourceTs());
    }

    @Requires(reason = NAMED_ZONE)
    static Optional<ZoneId> from(ConvertTimezone node) {
      return Zones.named(node.sourceTz());
    }

    @Requires(reason = NAMED_ZONE)
    static Optional<ZoneId> to(ConvertTimezone node) {
      return Zones.named(node.targetTz());
    }
  }
}
