package dev.halley.serdes.time;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Modes;
import dev.halley.serde.Settings;
import dev.halley.serdes.LegacyFormats;
import dev.halley.serdes.TimePatterns;
import java.time.ZoneId;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.DateFormatClass;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FromUnixTime;
import org.apache.spark.sql.catalyst.expressions.GetTimestamp;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ToTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToUnixTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnixTime;
import org.apache.spark.sql.catalyst.expressions.UnixTimestamp;
import org.apache.spark.sql.internal.LegacyBehaviorPolicy;

/** Formatting and parsing timestamps, for the patterns that the kernels know. */
final class TimeFormatSerdes {
  private TimeFormatSerdes() {}

  private static Optional<String> pattern(BinaryExpression node) {
    return node.right() instanceof Literal literal
        ? Optional.ofNullable(literal.value()).map(Object::toString)
        : Optional.empty();
  }

  abstract static class Format<T extends BinaryExpression> extends Zoned<T> {
    @Unsupported(reason = "Halley formats only the pattern letters y, M, d, E, H, h, a, m, s and S")
    static boolean patternIsOther(BinaryExpression node) {
      return pattern(node).filter(text -> !TimePatterns.canFormat(text)).isPresent();
    }

    @Unsupported(reason = LegacyFormats.REASON, remedy = LegacyFormats.REMEDY)
    static boolean formatsAreLegacy(Expression node, Settings settings) {
      return LegacyFormats.areOn(settings);
    }
  }

  @Serde(of = DateFormatClass.class, kernel = Kernels.DATE_FORMAT)
  @AcceptsTypes(args = {@Arg(TIMESTAMP), @Arg(value = STRING, constant = true)})
  @CodegenDispatchFallback
  abstract static class DateFormatSerde extends Format<DateFormatClass> {}

  @Serde(of = FromUnixTime.class, kernel = Kernels.FROM_UNIX_TIME)
  @AcceptsTypes(args = {@Arg(LONG), @Arg(value = STRING, constant = true)})
  @CodegenDispatchFallback
  abstract static class FromUnixTimeSerde extends Format<FromUnixTime> {}

  abstract static class Parse<T extends ToTimestamp> extends ExpressionSerde<T> {
    @Unsupported(
        reason =
            "Halley parses only patterns with yyyy, MM and dd, and optionally HH, mm, ss and a fraction in turn, each once, and X or Z at the end")
    static boolean patternIsOther(ToTimestamp node) {
      return node.right() instanceof Literal && !TimePatterns.canParse(pattern(node).orElse(""));
    }

    @Unsupported(
        reason = "the session asks what Spark 2's parser would make of the text",
        remedy = LegacyFormats.REMEDY)
    static boolean consultsLegacyParser(Expression node, Settings settings) {
      return !settings.sql().legacyTimeParserPolicy().equals(LegacyBehaviorPolicy.CORRECTED());
    }

    @Extracts
    static ZoneId zone(ToTimestamp node) {
      return node.zoneIdForType(node.dataType());
    }

    @Mode
    static EvalMode mode(ToTimestamp node) {
      return Modes.of(node.failOnError());
    }
  }

  @Serde(
      of = GetTimestamp.class,
      kernel = Kernels.PARSE_TIMESTAMP,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(
      args = {@Arg(STRING), @Arg(value = STRING, constant = true)},
      result = {TIMESTAMP, TIMESTAMP_NTZ})
  @Ignores(field = "suggestedFuncOnFail", reason = "Spark raises the error itself")
  @CodegenDispatchFallback
  abstract static class GetTimestampSerde extends Parse<GetTimestamp> {}

  @Serde(
      of = {UnixTimestamp.class, ToUnixTimestamp.class},
      kernel = Kernels.UNIX_TIMESTAMP,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(
      args = {
        @Arg({STRING, DATE, TIMESTAMP, TIMESTAMP_NTZ}),
        @Arg(value = STRING, constant = true)
      })
  @CodegenDispatchFallback
  abstract static class UnixTimestampSerde extends Parse<UnixTime> {}
}
