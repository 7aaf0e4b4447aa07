package dev.halley.cli.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Globs;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.ShutdownHookManager;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Sets up Spark's reader for a table of CSV files. Spark can neither skip lines nor read most
 * encodings, so for those it gets a temporary copy.
 */
public final class CsvTable {
  static final String SKIP_LINES = "skipLines";
  static final String SKIP_EMPTY_ROWS = "skipEmptyRows";

  private static final Pattern RANGE = Pattern.compile("([1-9]\\d{0,8})(?:-(\\d{1,9}))?");

  /** The options that a copy has used up. */
  private static final List<String> OF_THE_ORIGINAL =
      List.of("basePath", "pathGlobFilter", "modifiedBefore", "modifiedAfter");

  private final SparkSession spark;
  private final Advice advice;
  private final Path path;
  private final Map<String, String> given;
  private final Optional<StructType> schema;
  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The keys of {@code given} must ignore case. */
  public CsvTable(
      SparkSession spark,
      String name,
      Path path,
      Map<String, String> given,
      Optional<StructType> schema) {
    this.spark = spark;
    this.advice = new Advice(name, Files.isDirectory(path), given.getOrDefault(SKIP_LINES, ""));
    this.path = path;
    this.given = given;
    this.schema = schema;
  }

  public Dataset<Row> read(String separator, List<String> notes) throws IOException {
    options.putAll(
        Map.of(
            "header",
            "true",
            "inferSchema",
            "true",
            "escape",
            "\"",
            "delimiter",
            separator,
            "multiLine",
            "true"));
    options.putAll(given);
    // With these, only Spark can tell which rows a file has.
    if (given.containsKey("lineSep") || Boolean.parseBoolean(given.get("ignoreCorruptFiles"))) {
      if (given.containsKey(SKIP_LINES)) {
        throw new CommandException(
            SKIP_LINES + " does not work with lineSep or ignoreCorruptFiles");
      }
      choose("multiLine", !Globs.isGlob(path));
      return load(path, schema);
    }
    options.remove("encoding");
    options.remove("charset");
    Charset charset = charset();
    try {
      return read(files(charset), charset, notes);
    } catch (CharacterCodingException e) {
      throw new CommandException(
          "the text is not %s. Name its encoding, as in %s or %s"
              .formatted(
                  charset,
                  advice.option("encoding", "windows-1252"),
                  advice.option("encoding", "UTF-16")),
          e);
    }
  }

  private Dataset<Row> read(List<CsvFile> files, Charset charset, List<String> notes)
      throws IOException {
    if (!files.isEmpty()) {
      follow(files.get(0));
    }
    CsvSurvey survey = new CsvSurvey(advice, parsedOptions(), schema, skipsEmptyRows());
    for (CsvFile file : files) {
      survey.add(file, given.containsKey("header"));
    }
    notes.addAll(survey.notes());
    // Halley scans CSV only without multiLine.
    choose("multiLine", survey.needsMultiLine());
    boolean copy = !charset.equals(UTF_8) || files.stream().anyMatch(CsvFile::skipsLines);
    if (!copy && parsedOptions().multiLine()) {
      // In this mode Spark expands a path twice, so that no escape holds.
      copy =
          files.stream().map(CsvFile::path).anyMatch(Globs::isGlob)
              || !survey.hasOneKindOfLineEnd();
    }
    Path source = copy ? copy(files) : path;
    List<CsvColumn> columns = survey.columns();
    CsvColumn.agreeOnLocale(columns);
    Dataset<Row> table =
        load(
            source,
            schema.or(
                () -> Optional.of(corrected(load(source, Optional.empty()).schema(), columns))));
    StructField[] fields = table.schema().fields();
    for (int index = 0; index < Math.min(fields.length, columns.size()); index++) {
      columns.get(index).note(fields[index], schema.isEmpty()).ifPresent(notes::add);
    }
    return table;
  }

  /** Takes the separator, and any spaces around it, from the top of a file. */
  private void follow(CsvFile file) throws IOException {
    file.separator().ifPresent(separator -> choose("delimiter", separator));
    CSVOptions parsed = parsedOptions();
    CsvHead.of(file, parsed)
        .filter(head -> parsed.headerFlag())
        .ifPresent(
            head -> {
              choose("ignoreLeadingWhiteSpace", head.hasSpaceAfterSeparators());
              choose("ignoreTrailingWhiteSpace", head.hasSpaceBeforeSeparators());
            });
  }

  /** Sets an option, unless the user has. */
  private void choose(String key, Object value) {
    options.put(key, given.getOrDefault(key, value.toString()));
  }

  private static StructType corrected(StructType inferred, List<CsvColumn> columns) {
    List<String> names =
        Arrays.stream(inferred.fieldNames())
            .map(name -> name.replaceAll("^[\\h\\v]+|[\\h\\v]+$", ""))
            .toList();
    StructType corrected = new StructType();
    for (StructField field : inferred.fields()) {
      int index = corrected.size();
      String name = names.get(index);
      boolean usable =
          !name.isEmpty() && names.stream().filter(name::equalsIgnoreCase).count() == 1;
      corrected =
          corrected.add(
              usable ? name : field.name(),
              index < columns.size()
                  ? columns.get(index).type(field.dataType())
                  : field.dataType());
    }
    return corrected;
  }

  private Dataset<Row> load(Path source, Optional<StructType> columns) {
    DataFrameReader reader = spark.read().options(options);
    columns.ifPresent(reader::schema);
    return reader.csv(Globs.escape(source));
  }

  private CSVOptions parsedOptions() {
    return new CSVOptions(
        scala.collection.immutable.Map.from(CollectionConverters.asScala(options)),
        true,
        spark.sessionState().conf().sessionLocalTimeZone());
  }

  private List<CsvFile> files(Charset charset) throws IOException {
    Configuration hadoop = spark.sessionState().newHadoopConf();
    BitSet skipLines = skipLines();
    // With a schema, Spark lists the files and reads none.
    String[] listed = load(path, Optional.of(new StructType())).inputFiles();
    Arrays.sort(listed);
    List<CsvFile> files = new ArrayList<>();
    for (String uri : listed) {
      files.add(new CsvFile(Path.of(URI.create(uri).getPath()), hadoop, charset, skipLines));
    }
    return files;
  }

  /** Copies the files, in the folders that name their partitions. */
  private Path copy(List<CsvFile> files) throws IOException {
    Path folder = Files.createTempDirectory("halley-csv");
    ShutdownHookManager.registerShutdownDeleteDir(folder.toFile());
    Path root =
        Path.of(given.getOrDefault("basePath", path.toString())).toAbsolutePath().normalize();
    for (int index = 0; index < files.size(); index++) {
      CsvFile file = files.get(index);
      Path target = folder.resolve(root.relativize(file.path()).resolveSibling(index + ".csv"));
      Files.createDirectories(target.getParent());
      file.copyTo(target);
    }
    OF_THE_ORIGINAL.forEach(options::remove);
    return folder;
  }

  private Charset charset() {
    String name = given.getOrDefault("encoding", given.getOrDefault("charset", "UTF-8"));
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new CommandException("there is no encoding named " + Advice.excerpt(name), e);
    }
  }

  private BitSet skipLines() {
    BitSet lines = new BitSet();
    if (advice.skipLines().isEmpty()) {
      return lines;
    }
    for (String text : advice.skipLines().split(",", -1)) {
      Matcher range = RANGE.matcher(text.strip());
      int first = range.matches() ? Integer.parseInt(range.group(1)) : 0;
      int last = first == 0 || range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (first == 0 || last < first) {
        throw new CommandException(
            SKIP_LINES + " takes line numbers from 1, such as 1-3,20, not " + Advice.excerpt(text));
      }
      lines.set(first, last + 1);
    }
    return lines;
  }

  private boolean skipsEmptyRows() {
    String value = given.getOrDefault(SKIP_EMPTY_ROWS, "true");
    if (!value.matches("(?i)true|false")) {
      throw new CommandException(
          SKIP_EMPTY_ROWS + " is true or false, not " + Advice.excerpt(value));
    }
    return Boolean.parseBoolean(value);
  }
}
