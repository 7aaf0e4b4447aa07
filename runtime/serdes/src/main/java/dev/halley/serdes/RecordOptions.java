package dev.halley.serdes;

import dev.halley.exec.Scala;
import dev.halley.serde.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Map;

/** What the serdes that parse CSV and JSON ask of their options. */
public final class RecordOptions {
  public static final String TYPES =
      "Halley parses only booleans, numbers, strings, dates, timestamps, and containers of those";
  public static final String FIELDS =
      "a field has a default value, is declared NOT NULL, or has the name of another";
  public static final String TIMES =
      "Halley does not know the format of its dates or timestamps, or Spark 2's parser is on";
  public static final String LOCALE = "the option locale is not en-US";
  public static final String JSON_SHAPE =
      "an option such as maxNestingDepth or singleVariantColumn limits or reshapes its records";
  public static final String INVALID =
      "its options or its schema look invalid, so Spark gets to raise its own error";

  private static final Set<String> RESHAPING =
      Set.of(
          "maxnestingdepth",
          "maxnumlen",
          "maxstringlen",
          "singlevariantcolumn",
          "explodeembeddedarray");

  private static final List<DataType> TIME_TYPES =
      List.of(DataTypes.DateType, DataTypes.TimestampType, DataTypes.TimestampNTZType);

  private RecordOptions() {}

  /** Empty if Spark throws, which it then does again when it runs the query. */
  public static <T> Optional<T> valid(Supplier<T> options) {
    try {
      return Optional.of(options.get());
    } catch (Exception e) {
      return Optional.empty();
    }
  }

  public static boolean mayHoldCorruptRecords(StructType columns, String name) {
    return Scala.list(columns).stream()
        .filter(field -> field.name().equals(name))
        .allMatch(field -> field.nullable() && field.dataType().equals(DataTypes.StringType));
  }

  public static boolean reshapesJson(Map<String, String> options) {
    return options.keySet().exists(key -> RESHAPING.contains(key.toLowerCase(Locale.ROOT)));
  }

  /**
   * Whether the engine knows the pattern of each kind of time that is read.
   *
   * @param patterns those of dates, timestamps, and timestamps without a zone
   */
  public static boolean knowsTimes(
      DataType read, List<Option<String>> patterns, Settings settings) {
    return IntStream.range(0, TIME_TYPES.size())
        .filter(kind -> read.existsRecursively(TIME_TYPES.get(kind)::equals))
        .allMatch(
            kind ->
                !LegacyFormats.areOn(settings)
                    && patterns.get(kind).forall(TimePatterns::canParse));
  }
}
