package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import com.univocity.parsers.csv.UnescapedQuoteHandling;
import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.scan.FileSplits;
import dev.halley.exec.scan.HalleyScanExec;
import dev.halley.exec.scan.Overlay;
import dev.halley.exec.scan.TextOptions;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.RecordLayout;
import dev.halley.serde.ScanOperators;
import dev.halley.serde.Settings;
import dev.halley.serde.Wrapped;
import dev.halley.serdes.RecordOptions;
import dev.halley.version.NewerFields;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.csv.CSVFileFormat;
import org.apache.spark.sql.execution.datasources.json.JsonFileFormat;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;

/** The scans of files with one record on each line. */
final class TextScanSerdes {
  private static final String PLAIN_LINES =
      "remove that option, if the lines end with LF, CR or both";
  private static final String ONE_LINE = "remove that option, if each record is on one line";
  private static final String MULTI_LINE = "with the option multiLine, a record may span lines";
  private static final String LINE_ENDS = "the option lineSep is set";

  private TextScanSerdes() {}

  @AcceptsTypes(CARRIED)
  abstract static class Lines extends OperatorSerde<FileSourceScanExec> {
    @Override
    public Wrapped wrapped(FileSourceScanExec scan) {
      return Wrapped.format(scan);
    }

    @Unsupported(reason = RecordOptions.TYPES)
    static boolean hasOtherTypes(FileSourceScanExec scan) {
      return !RecordLayout.parses(scan.requiredSchema());
    }

    @Unsupported(reason = RecordOptions.FIELDS)
    static boolean hasOtherFields(FileSourceScanExec scan) {
      return !RecordLayout.hasPlainFields(scan.requiredSchema());
    }

    @Unsupported(reason = ParquetFilesSerde.ONE_TASK, advice = ParquetFilesSerde.MANY_TASKS)
    static boolean runsAsOneTask(FileSourceScanExec scan) {
      return NewerFields.markedForSingleTask(scan);
    }

    @Unsupported(
        reason =
            "with ignoreCorruptFiles, Spark's reader decides which rows of a damaged file count",
        advice = "turn ignoreCorruptFiles off, if no file is damaged")
    static boolean ignoresDamage(FileSourceScanExec scan) {
      return RecordOptions.valid(() -> new FileSourceOptions(scan.relation().options()))
          .filter(FileSourceOptions::ignoreCorruptFiles)
          .isPresent();
    }

    @Unsupported(reason = "Hadoop is set to drop long lines")
    static boolean dropsLongLines(FileSourceScanExec scan) {
      return FileSplits.hadoopSetting(scan, "mapreduce.input.linerecordreader.line.maxlength")
          != null;
    }

    @Unsupported(
        reason = "its files may be archives, since spark.sql.files.archive.reader.enabled is on",
        remedy = "spark.sql.files.archive.reader.enabled=false")
    static boolean readsArchives(FileSourceScanExec scan, Settings settings) {
      return Boolean.parseBoolean(
          settings.sql().getConfString("spark.sql.files.archive.reader.enabled", "false").trim());
    }

    @Override
    public SparkPlan createExec(FileSourceScanExec scan, Operator operator) {
      return new HalleyScanExec(
          scan, operator, live -> new FileSplits((FileSourceScanExec) live, file -> Overlay.NONE));
    }

    /** Spark refuses a query that reads nothing but the malformed records. */
    static boolean isAllowed(FileSourceScanExec scan, String corrupt) {
      return RecordOptions.mayHoldCorruptRecords(scan.relation().dataSchema(), corrupt)
          && !List.of(scan.requiredSchema().fieldNames()).equals(List.of(corrupt));
    }
  }

  @Serde(of = FileSourceScanExec.class, target = CSVFileFormat.class)
  abstract static class CsvScan extends Lines {
    private static Optional<CSVOptions> options(FileSourceScanExec scan) {
      return RecordOptions.valid(() -> TextOptions.csv(scan.relation()));
    }

    @Unsupported(reason = MULTI_LINE, advice = ONE_LINE)
    static boolean spansLines(FileSourceScanExec scan) {
      return options(scan).filter(CSVOptions::multiLine).isPresent();
    }

    @Unsupported(reason = LINE_ENDS, advice = PLAIN_LINES)
    static boolean hasOwnLineEnds(FileSourceScanExec scan) {
      return options(scan).filter(csv -> csv.lineSeparator().isDefined()).isPresent();
    }

    @Unsupported(reason = "Halley reads CSV only in UTF-8, ISO-8859-1 and US-ASCII")
    static boolean hasOtherEncoding(FileSourceScanExec scan) {
      Set<String> known = Set.of("UTF-8", "ISO-8859-1", "US-ASCII");
      return options(scan).filter(csv -> !known.contains(csv.charset())).isPresent();
    }

    @Unsupported(
        reason =
            "the separator, the quote, the escape and the comment mark must be distinct ASCII symbols, and charToEscapeQuoteEscaping unset")
    static boolean hasOtherMarks(FileSourceScanExec scan) {
      return options(scan).filter(csv -> !hasPlainMarks(csv)).isPresent();
    }

    private static boolean hasPlainMarks(CSVOptions csv) {
      if (csv.delimiter().length() != 1 || csv.charToEscapeQuoteEscaping().isDefined()) {
        return false;
      }
      char separator = csv.delimiter().charAt(0);
      boolean trims = csv.ignoreLeadingWhiteSpaceInRead() || csv.ignoreTrailingWhiteSpaceInRead();
      return separator < 0x7f
          && "\0\n\r".indexOf(separator) < 0
          && (separator != ' ' || !trims)
          && IntStream.of(csv.quote(), csv.escape(), csv.comment())
              .allMatch(mark -> mark != separator && (mark == 0 || (mark > ' ' && mark < 0x7f)));
    }

    @Unsupported(reason = RecordOptions.TIMES)
    static boolean hasOtherTimes(FileSourceScanExec scan, Settings settings) {
      StructType read = scan.requiredSchema();
      return options(scan)
          .filter(csv -> !RecordOptions.knowsTimes(read, RecordLayout.patterns(csv), settings))
          .isPresent();
    }

    @Unsupported(reason = RecordOptions.LOCALE)
    static boolean hasOtherLocale(FileSourceScanExec scan) {
      return options(scan).filter(csv -> !csv.locale().equals(Locale.US)).isPresent();
    }

    @Unsupported(
        reason =
            "with unescapedQuoteHandling BACK_TO_DELIMITER, a malformed line can change how Spark reads the next")
    static boolean keepsBrokenFields(FileSourceScanExec scan) {
      return options(scan)
          .filter(csv -> csv.unescapedQuoteHandling() == UnescapedQuoteHandling.BACK_TO_DELIMITER)
          .isPresent();
    }

    @Unsupported(
        reason = "two of the file's columns have one name, or their number reaches maxColumns")
    static boolean hasOtherColumns(FileSourceScanExec scan) {
      StructType stored = scan.relation().dataSchema();
      return Set.copyOf(List.of(stored.fieldNames())).size() < stored.size()
          || options(scan).filter(csv -> stored.size() >= csv.maxColumns()).isPresent();
    }

    @Requires(reason = RecordOptions.INVALID)
    static Optional<RecordLayout> records(FileSourceScanExec scan) {
      return options(scan)
          .filter(csv -> isAllowed(scan, csv.columnNameOfCorruptRecord()))
          .flatMap(
              csv ->
                  RecordOptions.valid(
                      () ->
                          RecordLayout.csv(
                              scan.relation().dataSchema(), scan.requiredSchema(), csv)));
    }

    Operator convert(RecordLayout records) {
      return ScanOperators.lines(records);
    }
  }

  @Serde(of = FileSourceScanExec.class, target = JsonFileFormat.class)
  abstract static class JsonScan extends Lines {
    private static Optional<JSONOptions> options(FileSourceScanExec scan) {
      return RecordOptions.valid(() -> TextOptions.json(scan.relation()));
    }

    @Unsupported(reason = MULTI_LINE, advice = ONE_LINE)
    static boolean spansLines(FileSourceScanExec scan) {
      return options(scan).filter(JSONOptions::multiLine).isPresent();
    }

    @Unsupported(reason = LINE_ENDS, advice = PLAIN_LINES)
    static boolean hasOwnLineEnds(FileSourceScanExec scan) {
      return options(scan).filter(json -> json.lineSeparator().isDefined()).isPresent();
    }

    @Unsupported(reason = "Halley reads JSON only in UTF-8")
    static boolean hasOtherEncoding(FileSourceScanExec scan) {
      return options(scan)
          .filter(json -> json.encoding().exists(name -> !name.equals("UTF-8")))
          .isPresent();
    }

    @Unsupported(reason = RecordOptions.JSON_SHAPE)
    static boolean hasOtherShape(FileSourceScanExec scan) {
      return RecordOptions.reshapesJson(scan.relation().options());
    }

    @Unsupported(reason = RecordOptions.TIMES)
    static boolean hasOtherTimes(FileSourceScanExec scan, Settings settings) {
      StructType read = scan.requiredSchema();
      return options(scan)
          .filter(json -> !RecordOptions.knowsTimes(read, RecordLayout.patterns(json), settings))
          .isPresent();
    }

    @Unsupported(reason = RecordOptions.LOCALE)
    static boolean hasOtherLocale(FileSourceScanExec scan) {
      return options(scan).filter(json -> !json.locale().equals(Locale.US)).isPresent();
    }

    /** With an encoding, Jackson reads characters, and Spark cannot copy a value's bytes. */
    @Requires(reason = RecordOptions.INVALID)
    static Optional<RecordLayout> records(FileSourceScanExec scan, Settings settings) {
      boolean exact = (Boolean) settings.sql().getConf(SQLConf.JSON_EXACT_STRING_PARSING());
      return options(scan)
          .filter(json -> isAllowed(scan, json.columnNameOfCorruptRecord()))
          .flatMap(
              json ->
                  RecordOptions.valid(
                      () ->
                          RecordLayout.json(
                              scan.requiredSchema(), json, exact && json.encoding().isEmpty())));
    }

    Operator convert(RecordLayout records) {
      return ScanOperators.lines(records);
    }
  }
}
