package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.INTEGRAL;
import static dev.halley.annotations.SqlType.MAP;
import static dev.halley.annotations.SqlType.NULL;
import static dev.halley.annotations.SqlType.NUMERIC;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.annotations.SqlType.STRUCT;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Settings;
import dev.halley.serdes.LegacyFormats;
import dev.halley.types.Types;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.json.StructsToJsonEvaluator;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** {@code to_json}, without options. */
@Serde(
    of = Invoke.class,
    target = StructsToJsonEvaluator.class,
    method = "evaluate",
    kernel = Kernels.TO_JSON,
    narrowerBecause = "Spark takes only a struct, an array or a map")
@AcceptsTypes(
    args =
        @Arg(
            value = {STRUCT, ARRAY, MAP},
            keys = {INTEGRAL, STRING},
            nested = {
              NULL,
              BOOLEAN,
              NUMERIC,
              STRING,
              BINARY,
              DATE,
              TIMESTAMP,
              TIMESTAMP_NTZ,
              STRUCT,
              ARRAY,
              MAP
            }))
abstract class ToJsonSerde extends TextSerde<Invoke> {
  @Arguments
  static List<Expression> arguments(Invoke call) {
    return Scala.list(call.arguments());
  }

  /** The names of the fields, each before those inside it. */
  @Extracts
  static String[] names(Invoke call) {
    return fields(typeOf(call)).map(StructField::name).toArray(String[]::new);
  }

  @Extracts
  static boolean omitsNulls(Invoke call, Settings settings) {
    return settings.sql().jsonGeneratorIgnoreNullFields();
  }

  @Requires(reason = "it has options, and Halley writes JSON only with the defaults")
  static Optional<ZoneId> zone(Invoke call) {
    return constant(call.targetObject(), StructsToJsonEvaluator.class)
        .filter(evaluator -> evaluator.options().isEmpty() && evaluator.timeZoneId().isDefined())
        .map(evaluator -> DateTimeUtils.getZoneId(evaluator.timeZoneId().get()));
  }

  @Unsupported(reason = "a map's keys are neither strings nor integers")
  static boolean hasOtherKeys(Invoke call) {
    return typeOf(call)
        .existsRecursively(
            type ->
                type instanceof MapType map
                    && !(map.keyType() instanceof StringType
                        || map.keyType() instanceof IntegralType));
  }

  @Unsupported(reason = "a field has a default value, which makes Spark write its nulls")
  static boolean hasDefaults(Invoke call) {
    return fields(typeOf(call)).anyMatch(field -> field.metadata().contains("EXISTS_DEFAULT"));
  }

  @Unsupported(reason = LegacyFormats.REASON, remedy = LegacyFormats.REMEDY)
  static boolean printsLegacyDates(Invoke call, Settings settings) {
    return LegacyFormats.areOn(settings)
        && typeOf(call).existsRecursively(type -> type instanceof DatetimeType);
  }

  /**
   * Spark keeps the type that the argument had when it made the call, and takes the names there.
   */
  private static DataType typeOf(Invoke call) {
    return constant(call.targetObject(), StructsToJsonEvaluator.class)
        .map(StructsToJsonEvaluator::inputSchema)
        .orElse(call.arguments().head().dataType());
  }

  private static Stream<StructField> fields(DataType type) {
    return type instanceof StructType struct
        ? Arrays.stream(struct.fields())
            .flatMap(field -> Stream.concat(Stream.of(field), fields(field.dataType())))
        : Types.members(type).stream().flatMap(ToJsonSerde::fields);
  }
}
