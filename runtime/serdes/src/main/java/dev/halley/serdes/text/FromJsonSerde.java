package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.MAP;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.annotations.SqlType.STRUCT;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.RecordLayout;
import dev.halley.serde.Settings;
import dev.halley.serdes.RecordOptions;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.util.DropMalformedMode$;
import org.apache.spark.sql.types.StructType;

/** {@code from_json}. The kernel parses plain records, and Spark the others. */
@Serde(of = JsonToStructs.class, kernel = Kernels.FROM_JSON)
@AcceptsTypes(
    value = STRING,
    result = {STRUCT, ARRAY, MAP})
@Ignores(field = "variantAllowDuplicateKeys", reason = "the kernel parses no variant")
abstract class FromJsonSerde extends TextSerde<JsonToStructs> {
  private static Optional<JSONOptions> options(JsonToStructs node, Settings settings) {
    return RecordOptions.valid(
        () ->
            new JSONOptions(
                node.options(),
                node.timeZoneId().get(),
                settings.sql().columnNameOfCorruptRecord()));
  }

  @Unsupported(reason = RecordOptions.TYPES)
  static boolean hasOtherTypes(JsonToStructs node) {
    return !RecordLayout.parses(node.schema());
  }

  @Unsupported(reason = RecordOptions.FIELDS)
  static boolean hasOtherFields(JsonToStructs node) {
    return !RecordLayout.hasPlainFields(node.dataType());
  }

  @Unsupported(reason = RecordOptions.JSON_SHAPE)
  static boolean hasOtherShape(JsonToStructs node) {
    return RecordOptions.reshapesJson(node.options());
  }

  @Unsupported(reason = RecordOptions.TIMES)
  static boolean hasOtherTimes(JsonToStructs node, Settings settings) {
    return options(node, settings)
        .filter(
            json ->
                !RecordOptions.knowsTimes(node.dataType(), RecordLayout.patterns(json), settings))
        .isPresent();
  }

  @Unsupported(reason = RecordOptions.LOCALE)
  static boolean hasOtherLocale(JsonToStructs node, Settings settings) {
    return options(node, settings).filter(json -> !json.locale().equals(Locale.US)).isPresent();
  }

  @Requires(reason = RecordOptions.INVALID)
  static Optional<byte[]> format(JsonToStructs node, Settings settings) {
    return options(node, settings)
        .filter(json -> !(json.parseMode() instanceof DropMalformedMode$))
        .filter(
            json ->
                !(node.dataType() instanceof StructType struct)
                    || RecordOptions.mayHoldCorruptRecords(
                        struct, json.columnNameOfCorruptRecord()))
        .flatMap(json -> RecordOptions.valid(() -> RecordLayout.ofCall(node, json)));
  }
}
