package dev.halley.testkit.fuzz;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.halley.exec.Scala;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Comparison;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Written;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.Utils;

/** Writes random rows under random settings on both engines, and has Spark read both results. */
public final class WriteFuzzer {
  private static final List<String> CALENDARS =
      List.of("CORRECTED", "CORRECTED", "LEGACY", "EXCEPTION");
  private static final Map<String, List<String>> VARIED =
      new TreeMap<>(
          Map.of(
              "spark.sql.parquet.compression.codec",
                  List.of("none", "snappy", "gzip", "zstd", "lz4_raw"),
              "spark.sql.parquet.outputTimestampType",
                  List.of("INT96", "TIMESTAMP_MICROS", "TIMESTAMP_MILLIS"),
              "spark.sql.parquet.datetimeRebaseModeInWrite", CALENDARS,
              "spark.sql.parquet.int96RebaseModeInWrite", CALENDARS,
              "spark.sql.parquet.writeLegacyFormat", List.of("false", "false", "true"),
              "spark.sql.parquet.enableVectorizedReader", List.of("true", "false"),
              "spark.sql.session.timeZone", List.of("UTC", "America/Los_Angeles"),
              "spark.sql.files.maxRecordsPerFile", List.of("0", "0", "21000"),
              "parquet.page.row.count.limit", List.of("20000", "9"),
              "parquet.dictionary.page.size", List.of("1048576", "64")));

  private final SparkSession spark;
  private final Dice dice;
  private final TypeDraws types;
  private long compared;
  private long failedOnSpark;

  /** Prepares a run, which the same seed repeats. */
  public WriteFuzzer(org.apache.spark.sql.SparkSession parent, long seed) {
    spark = ((SparkSession) parent).cloneSession();
    spark.conf().set("spark.sql.timeType.enabled", "true");
    dice = new Dice(seed);
    types = new TypeDraws(dice);
  }

  /** Makes one pair of writes, and says how they differ. */
  public Optional<String> step() {
    Map<String, String> settings = new TreeMap<>();
    VARIED.forEach((key, choices) -> settings.put(key, dice.pick(choices)));
    settings.forEach(spark.conf()::set);
    Dataset<?> rows = draw();
    File folder = Utils.createTempDir(System.getProperty("java.io.tmpdir"), "writes");
    try {
      compared++;
      return difference(rows, folder.toPath())
          .map(
              found ->
                  "Write %d of %s, under %s:%n%s"
                      .formatted(compared, rows.schema().toDDL(), settings, found));
    } finally {
      Utils.deleteRecursively(folder);
    }
  }

  public long compared() {
    return compared;
  }

  public long failedOnSpark() {
    return failedOnSpark;
  }

  /** Rows repeat, so that some columns get a dictionary. */
  private Dataset<?> draw() {
    StructType columns = new StructType();
    do {
      columns = columns.add("c" + columns.size(), types.stored(0), !dice.oneIn(4));
    } while (!dice.oneIn(4));
    StructType schema = columns;
    ValueDraws values = new ValueDraws(dice, new StringDraws(dice), false);
    UnsafeProjection unsafe = UnsafeProjection.create(schema);
    List<InternalRow> distinct =
        Stream.generate(
                () ->
                    Stream.of(schema.fields())
                        .map(
                            each ->
                                each.nullable()
                                    ? values.orNull(each.dataType())
                                    : values.next(each.dataType()))
                        .toArray())
            .<InternalRow>map(row -> unsafe.apply(new GenericInternalRow(row)).copy())
            .limit(dice.pick(1, 4, 200))
            .toList();
    List<InternalRow> rows =
        Stream.generate(() -> dice.pick(distinct)).limit(dice.pick(0, 1, 150, 150)).toList();
    Dataset<?> table =
        spark.internalCreateDataFrame(
            spark.sparkContext().parallelize(Scala.seq(rows), 1, Scala.tag(InternalRow.class)),
            schema,
            false);
    // An operator of the engine's lends its batches. Many rows get past the sample that is copied.
    return dice.oneIn(2)
        ? table
        : table.select(col("*"), expr("explode(sequence(1, " + dice.pick(1, 1, 150) + "))"));
  }

  private Optional<String> difference(Dataset<?> rows, Path folder) {
    Written sparks = new Written(folder.resolve("spark"));
    Written halleys = new Written(folder.resolve("halley"));
    Answer expected = Engines.withoutHalley(spark, () -> writeAndRead(rows, sparks));
    Answer actual = writeAndRead(rows, halleys);
    Optional<String> difference =
        Comparison.difference(spark.emptyDataFrame(), expected, actual, 0);
    if (difference.isPresent() || expected instanceof Answer.Failure) {
      failedOnSpark += expected instanceof Answer.Failure ? 1 : 0;
      return difference;
    } else if (halleys.byHalley() != sparks.files().size()) {
      return Optional.of("Halley encoded " + halleys.byHalley() + " of " + sparks.files());
    }
    List<String> missing = new ArrayList<>(sparks.facts());
    List<String> extra = new ArrayList<>(halleys.facts());
    extra.removeIf(missing::remove);
    return missing.isEmpty() && extra.isEmpty()
        ? Optional.empty()
        : Optional.of("Only from Spark: " + missing + "\nOnly from Halley: " + extra);
  }

  private Answer writeAndRead(Dataset<?> rows, Written target) {
    String path = target.folder().toString();
    try {
      rows.write().parquet(path);
    } catch (Exception e) {
      return Answer.Failure.of(e);
    }
    return Engines.withoutHalley(
        spark,
        () ->
            Answer.of(
                spark
                    .read()
                    .schema(rows.schema())
                    .parquet(path)
                    .selectExpr("*", "_metadata.row_index")));
  }
}
