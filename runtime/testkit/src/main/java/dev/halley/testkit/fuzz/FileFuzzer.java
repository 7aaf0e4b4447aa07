package dev.halley.testkit.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.from_json;

import com.google.common.base.Throwables;
import dev.halley.report.Report;
import dev.halley.serde.Settings;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Comparison;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Scans;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.Utils;

/** Reads random, partly malformed files of CSV and JSON on both engines, under random options. */
public final class FileFuzzer {
  private static final String CORRUPT = "_corrupt_record";

  /** Each line is a key and its choices. */
  private static final String SETTINGS =
      """
      spark.sql.session.timeZone|UTC|America/Los_Angeles|Asia/Kathmandu
      spark.halley.batchSize|8192|8192|7|100
      spark.sql.ansi.enabled|true|true|false
      spark.sql.csv.parser.columnPruning.enabled|true|true|false
      spark.sql.csv.filterPushdown.enabled|true|true|false
      spark.sql.json.filterPushdown.enabled|true|true|false
      spark.sql.json.enablePartialResults|true|true|false
      spark.sql.json.enableExactStringParsing|true|true|false
      spark.sql.legacy.timeParserPolicy|CORRECTED|CORRECTED|CORRECTED|EXCEPTION""";

  private static final String OPTIONS =
      """
      mode|PERMISSIVE|DROPMALFORMED|FAILFAST
      dateFormat|yyyy-MM-dd|dd/MM/yyyy|yyyyMMdd|MM.dd.yyyy
      timestampFormat|yyyy-MM-dd HH:mm:ss|dd/MM/yyyy HH:mm|yyyy-MM-dd'T'HH:mm:ss.SSSXXX|yyyyMMdd
      timestampNTZFormat|yyyy-MM-dd'T'HH:mm:ss.SSSSSS|yyyy-MM-dd HH:mm:ssXXX
      timeZone|Europe/Berlin|+05:30
      enableDateTimeParsingFallback|true|false
      """;

  private static final String CSV =
      OPTIONS
          + """
          header|true
          sep|;|\t| |:|.
          quote|'|
          escape|"|"|'|
          comment|#|-
          nullValue|NULL|0|N/A| |word
          emptyValue|none|NULL|1
          nanValue|-999|nan
          positiveInf|127
          ignoreLeadingWhiteSpace|true
          ignoreTrailingWhiteSpace|true
          enforceSchema|true|true|true|false
          encoding|UTF-8|ISO-8859-1|US-ASCII
          maxCharsPerColumn|-1|-1|60
          preferDate|false
          unescapedQuoteHandling|STOP_AT_CLOSING_QUOTE|BACK_TO_DELIMITER|SKIP_VALUE|RAISE_ERROR""";

  private static final String JSON =
      OPTIONS
          + """
          encoding|UTF-8
          allowComments|true
          allowSingleQuotes|false
          allowUnquotedFieldNames|true
          allowNumericLeadingZeros|true
          allowNonNumericNumbers|false
          allowUnquotedControlChars|true
          allowBackslashEscapingAnyCharacter|true""";

  private final SparkSession spark;
  private final Dice dice;
  private long compared;
  private long failedOnSpark;
  private long scanned;
  private long calls;
  private long rows;
  private long oddLines;

  /** Prepares a run, which the same seed repeats. */
  public FileFuzzer(org.apache.spark.sql.SparkSession parent, long seed) {
    spark = ((SparkSession) parent).cloneSession();
    // A projection alone would not pay for converting the lines that from_json reads.
    spark.conf().set(Settings.ALWAYS_CONVERT.key(), "true");
    dice = new Dice(seed);
  }

  /**
   * Reads one set of files, and says how the answers differ. The files of a difference are kept.
   */
  public Optional<String> step() {
    try {
      Path folder = Files.createTempDirectory("halley-files");
      Optional<String> difference = step(folder);
      if (difference.isEmpty()) {
        Utils.deleteRecursively(folder.toFile());
      }
      return difference;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the run has shown so far. */
  public record Tally(
      long compared, long failedOnSpark, long scanned, long calls, long rows, long oddLines) {}

  public Tally tally() {
    return new Tally(compared, failedOnSpark, scanned, calls, rows, oddLines);
  }

  private Optional<String> step(Path folder) throws IOException {
    boolean isCsv = dice.oneIn(2);
    boolean isColumn = !isCsv && dice.oneIn(3);
    Map<String, String> settings = choose(SETTINGS, 1);
    Map<String, String> options = choose(isCsv ? CSV : JSON, 4);
    RecordDraws records = new RecordDraws(dice, options, (int) dice.pick(6, 40, 40, 400, 100_000));
    StructType columns = records.columns(isCsv ? 0 : 3);
    DataType type =
        isColumn && dice.oneIn(3) ? DataTypes.createArrayType(records.type(2)) : columns;
    long bytes = 0;
    for (int part = dice.nextInt(2); part < 2; part++) {
      Path partition = Files.createDirectory(folder.resolve("part=" + part));
      bytes += write(partition, records, () -> isCsv ? records.csv(columns) : records.json(type));
    }
    long split = dice.oneIn(2) ? 1 << 27 : 1 + bytes / (1 + dice.nextInt(12));
    settings.put("spark.sql.files.maxPartitionBytes", String.valueOf(split));
    settings.forEach(spark.conf()::set);
    StructType read = dice.oneIn(3) ? withCorruptColumn(columns) : columns;
    long seed = dice.nextLong();
    Supplier<Dataset<?>> query =
        isColumn
            ? () ->
                spark
                    .read()
                    .text(folder.toString())
                    .select(
                        col("value"),
                        from_json(col("value"), type == columns ? read : type, options))
            : () ->
                shape(
                    spark
                        .read()
                        .schema(read)
                        .options(options)
                        .format(isCsv ? "csv" : "json")
                        .load(folder.toString()),
                    read,
                    new Dice(seed));
    compared++;
    return compare(query, isColumn)
        .map(
            found ->
                "Read %d, of %s in %s as %s%nwith %s%nunder %s:%n%s"
                    .formatted(
                        compared,
                        isCsv ? "CSV" : "JSON",
                        folder,
                        read.toDDL(),
                        options,
                        settings,
                        found));
  }

  private Map<String, String> choose(String table, int rarity) {
    Map<String, String> chosen = new TreeMap<>();
    for (String line : table.lines().toList()) {
      List<String> parts = List.of(line.split("\\|", -1));
      if (dice.oneIn(rarity)) {
        chosen.put(parts.get(0), dice.pick(parts.subList(1, parts.size())));
      }
    }
    return chosen;
  }

  private StructType withCorruptColumn(StructType columns) {
    List<StructField> fields = new ArrayList<>(List.of(columns.fields()));
    fields.add(
        dice.nextInt(fields.size() + 1),
        DataTypes.createStructField(CORRUPT, DataTypes.StringType, true));
    return DataTypes.createStructType(fields);
  }

  /** Returns the file's size. */
  private long write(Path folder, RecordDraws records, Supplier<String> line) throws IOException {
    List<String> ends =
        dice.pick(
            List.of(
                List.of("\n"),
                List.of("\r\n"),
                List.of("\r"),
                List.of("\n", "\r\n", "\r", "\r\r\n", "\n \n")));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    text.writeBytes((dice.oneIn(4) ? "\ufeff" : "").getBytes(UTF_8));
    text.writeBytes((dice.oneIn(6) ? "\n#note\n" : "").getBytes(UTF_8));
    for (long left = dice.pick(0, 1, 20, 300, 300, 300, 3000); left > 0; left--) {
      text.writeBytes(records.bytesOf(line.get()));
      text.writeBytes((left == 1 && dice.oneIn(3) ? "" : dice.pick(ends)).getBytes(UTF_8));
    }
    boolean isPacked = dice.oneIn(8);
    Path file = folder.resolve(isPacked ? "data.gz" : "data");
    try (OutputStream raw = Files.newOutputStream(file);
        OutputStream out = isPacked ? new GZIPOutputStream(raw) : raw) {
      text.writeTo(out);
    }
    if (isPacked && dice.oneIn(8)) {
      byte[] whole = Files.readAllBytes(file);
      Files.write(file, Arrays.copyOf(whole, dice.nextInt(whole.length)));
    }
    return Files.size(file);
  }

  /**
   * Some of the columns, perhaps under a filter that Spark's parser applies, or one that can fail.
   */
  private static Dataset<?> shape(Dataset<Row> table, StructType read, Dice dice) {
    List<Column> columns = new ArrayList<>();
    Dataset<Row> kept = table;
    boolean takesAll = dice.oneIn(2);
    for (StructField field : read.fields()) {
      Column column = col(field.name());
      if (takesAll || dice.oneIn(2)) {
        columns.add(column);
      }
      if (dice.oneIn(6)) {
        kept =
            kept.where(
                switch (field.dataType().typeName()) {
                  case "integer", "long", "double" -> column.gt(0);
                  case "byte", "short" -> expr("1 / (`%s` %% 50) > 0".formatted(field.name()));
                  case "string" -> column.geq("m");
                  default -> column.isNotNull();
                });
      }
    }
    columns.add(col(dice.oneIn(3) ? "_metadata.file_block_start" : "part"));
    return kept.select(columns.toArray(Column[]::new));
  }

  /** One task reads all, so that the order of the rows and the first error are fixed. */
  private Optional<String> compare(Supplier<Dataset<?>> table, boolean isColumn) {
    Supplier<Dataset<?>> query =
        () -> table.get().coalesce(1).selectExpr("*", "monotonically_increasing_id()");
    Answer expected = Engines.withoutHalley(spark, () -> Answer.of(query.get()));
    Dataset<?> subject = query.get();
    Answer actual = Answer.of(subject);
    Optional<String> difference =
        Comparison.difference(spark.emptyDataFrame(), expected, actual, 0);
    if (difference.isEmpty() && !causes(expected).equals(causes(actual))) {
      return Optional.of("Spark's error is " + causes(expected) + ", and not " + causes(actual));
    }
    if (!(expected instanceof Answer.Rows given)) {
      failedOnSpark++;
    } else if (isColumn) {
      Report report = Report.of(subject);
      // Spark scans the text, and numbers the rows.
      calls += report.sparkOperators().size() == 1 && report.dispatched().size() == 1 ? 1 : 0;
    } else if (Report.of(subject).sparkOperators().isEmpty()) {
      scanned++;
      rows += given.rows().size();
      oddLines +=
          Scans.total(new Outcome(subject, expected, actual, difference), "linesParsedBySpark");
    }
    return difference;
  }

  /** Each error of reading has one condition on the outside. */
  private static List<String> causes(Answer answer) {
    return answer instanceof Answer.Failure failure
        ? Throwables.getCausalChain(failure.error()).stream()
            .map(
                cause ->
                    cause instanceof SparkThrowable known && known.getCondition() != null
                        ? known.getCondition()
                            + known.getMessageParameters().getOrDefault("badRecord", "")
                        : cause.getClass().getName())
            .toList()
        : List.of();
  }
}
