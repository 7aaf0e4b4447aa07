package dev.halley.serdes.cast;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.EvalMode.TRY;
import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.INTEGRAL;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.MAP;
import static dev.halley.annotations.SqlType.NULL;
import static dev.halley.annotations.SqlType.NUMERIC;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.annotations.SqlType.STRUCT;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Calls;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Mode;
import dev.halley.annotations.NoDispatch;
import dev.halley.annotations.Serde;
import dev.halley.annotations.SqlType;
import dev.halley.annotations.Unsupported;
import dev.halley.engine.Resolver;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Exprs;
import dev.halley.serde.Modes;
import dev.halley.serde.Settings;
import dev.halley.serdes.LegacyFormats;
import dev.halley.types.Types;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.VarcharType;

/** The table of native casts: each declaration takes any of its types to any of its results. */
@Serde(
    of = Cast.class,
    kernel = Kernels.CAST,
    modes = {LEGACY, ANSI, TRY})
@AcceptsTypes(value = NULL, result = CARRIED)
@AcceptsTypes(
    value = {BOOLEAN, NUMERIC, STRING},
    result = {BOOLEAN, NUMERIC, STRING})
@AcceptsTypes(
    value = {INTEGRAL, STRING, BINARY},
    result = BINARY)
@AcceptsTypes(value = BINARY, result = STRING)
@AcceptsTypes(
    value = ARRAY,
    result = {ARRAY, STRING})
@AcceptsTypes(
    value = MAP,
    result = {MAP, STRING})
@AcceptsTypes(
    value = STRUCT,
    result = {STRUCT, STRING})
@AcceptsTypes(
    value = {STRING, TIMESTAMP_NTZ},
    result = DATE)
@AcceptsTypes(
    value = {DATE, TIMESTAMP_NTZ},
    result = STRING)
@AcceptsTypes(value = DATE, result = TIMESTAMP_NTZ)
@AcceptsTypes(value = TIMESTAMP, result = LONG)
@AcceptsTypes(
    value = TIMESTAMP,
    result = {DATE, TIMESTAMP_NTZ, STRING},
    kernel = Kernels.CAST_IN_ZONE)
@AcceptsTypes(
    value = {DATE, TIMESTAMP_NTZ},
    result = TIMESTAMP,
    kernel = Kernels.CAST_IN_ZONE)
@AcceptsTypes(
    value = STRING,
    result = {TIMESTAMP, TIMESTAMP_NTZ},
    kernel = Kernels.CAST_TO_TIMESTAMP)
@Calls(kernel = Kernels.CAST_TO_TIMESTAMP, args = @Arg(STRING), constants = BINARY)
@Calls(
    kernel = Kernels.CAST_IN_ZONE,
    args = @Arg({DATE, TIMESTAMP, TIMESTAMP_NTZ}),
    constants = BINARY)
@CodegenDispatchFallback
abstract class CastSerde extends ExpressionSerde<Cast> {
  /** To the engine, other types that share a token are equal, such as two kinds of interval. */
  private static final Set<SqlType> TOLD_APART = Set.of(SqlType.DECIMAL, STRING);

  private record Pair(DataType from, DataType to) {}

  @Mode
  static EvalMode mode(Cast cast) {
    return Modes.of(cast.evalMode());
  }

  /** Empty where the zone plays no part. */
  @Extracts
  static Optional<ZoneId> zone(Cast cast) {
    SqlType from = Types.token(cast.child().dataType());
    SqlType to = Types.token(cast.dataType());
    if (from == STRING && to == TIMESTAMP_NTZ) {
      return Optional.of(ZoneOffset.UTC);
    }
    boolean zoned = from == TIMESTAMP ? to != LONG : to == TIMESTAMP && from != NULL;
    return zoned ? Optional.of(cast.zoneId()) : Optional.empty();
  }

  @Extracts
  static boolean readsText(Cast cast) {
    return cast.child().dataType() instanceof StringType;
  }

  Expr convert(Expr value, EvalMode mode, Optional<ZoneId> zone, boolean readsText) {
    return zone.map(
            rules ->
                readsText
                    ? Exprs.call(Kernels.CAST_TO_TIMESTAMP, mode, value, Exprs.literal(rules))
                    : Exprs.call(Kernels.CAST_IN_ZONE, mode, value, Exprs.literal(rules)))
        .orElseGet(() -> Exprs.call(Kernels.CAST, mode, value));
  }

  @Unsupported(reason = LegacyFormats.REASON, remedy = LegacyFormats.REMEDY)
  static boolean printsLegacyDates(Cast cast, Settings settings) {
    return LegacyFormats.areOn(settings)
        && cast.dataType() instanceof StringType
        && cast.child().dataType() instanceof DatetimeType;
  }

  @Unsupported(reason = "Halley does not make that change inside an array, map or struct")
  static boolean castsOtherMembers(Cast cast) {
    DataType from = cast.child().dataType();
    return isContainer(from)
        && Types.isCarried(from)
        && Types.isCarried(cast.dataType())
        && (!Resolver.takes(Kernels.CAST, from, cast.dataType())
            || changes(cast)
                .anyMatch(
                    pair ->
                        Types.token(pair.from) == Types.token(pair.to)
                            && !TOLD_APART.contains(Types.token(pair.to))));
  }

  @Unsupported(reason = "Spark assumes that this try_cast cannot overflow, and then gives no null")
  @NoDispatch(reason = "it gives null or not, depending on the code that Spark generates around it")
  static boolean overflowsUnnoticed(Cast cast) {
    return triesForTimestamp(cast) && !cast.nullable();
  }

  @Override
  public boolean readsNullability(Cast cast) {
    return triesForTimestamp(cast);
  }

  /** Spark takes a cast from a date or a timestamp to a timestamp for safe, yet it can overflow. */
  private static boolean triesForTimestamp(Cast cast) {
    return cast.child().dataType() instanceof DatetimeType
        && (cast.dataType() instanceof TimestampType || cast.dataType() instanceof TimestampNTZType)
        && mode(cast) == EvalMode.TRY;
  }

  @Unsupported(reason = "it checks the length of a CHAR or VARCHAR")
  static boolean checksLength(Cast cast) {
    return changes(cast)
        .anyMatch(pair -> pair.to instanceof CharType || pair.to instanceof VarcharType);
  }

  @Unsupported(
      reason = "Halley does not print arrays, maps and structs in the legacy format",
      remedy = "spark.sql.legacy.castComplexTypesToString.enabled=false")
  static boolean printsInLegacyFormat(Cast cast) {
    return cast.nullString().isEmpty() && isContainer(cast.child().dataType());
  }

  @Unsupported(
      reason = "Halley does not read decimals with a negative scale",
      remedy = "spark.sql.legacy.allowNegativeScaleOfDecimal=false")
  static boolean readsNegativeScales(Cast cast, Settings settings) {
    return settings.sql().allowNegativeScaleOfDecimalEnabled()
        && changes(cast)
            .anyMatch(pair -> pair.from instanceof StringType && pair.to instanceof DecimalType);
  }

  private static boolean isContainer(DataType type) {
    return Types.token(type).isContainer();
  }

  /** The casts between types without members that this one comes down to. */
  private static Stream<Pair> changes(Cast cast) {
    return changes(cast.child().dataType(), cast.dataType());
  }

  private static Stream<Pair> changes(DataType from, DataType to) {
    List<DataType> sources = Types.members(from);
    List<DataType> targets = Types.members(to);
    if (isContainer(from) && to instanceof StringType) {
      return sources.stream().flatMap(source -> changes(source, to));
    }
    if (isContainer(from) && sources.size() == targets.size()) {
      return IntStream.range(0, sources.size())
          .boxed()
          .flatMap(i -> changes(sources.get(i), targets.get(i)));
    }
    return from.equals(to) ? Stream.empty() : Stream.of(new Pair(from, to));
  }
}
