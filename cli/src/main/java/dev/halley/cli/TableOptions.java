package dev.halley.cli;

import static java.util.stream.Collectors.joining;

import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Globs;
import dev.halley.cli.csv.CsvTable;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;
import picocli.CommandLine.Option;

/** The user's files as temporary views, through Spark's own readers. */
final class TableOptions {
  private static final Pattern EXTENSION =
      Pattern.compile(".*\\.(parquet|orc|csv|tsv|json|jsonl|ndjson)(\\.(gz|bz2|zst|lz4|snappy))?");

  @Option(
      names = "--table",
      paramLabel = "NAME=PATH",
      description = "A Parquet, ORC, CSV or JSON file, or a folder of them.")
  Map<String, String> tables = new LinkedHashMap<>();

  @Option(
      names = "--format",
      paramLabel = "NAME=FORMAT",
      description = "A table's format, where its file names do not tell.")
  Map<String, String> formats = new LinkedHashMap<>();

  @Option(
      names = "--schema",
      paramLabel = "NAME=DDL",
      description = "A table's columns, such as t='id INT, price DECIMAL(9,2)'.")
  Map<String, String> schemas = new LinkedHashMap<>();

  @Option(
      names = "--option",
      paramLabel = "[NAME.]KEY=VALUE",
      description = "An option of Spark's reader, such as sep=';', for one table or for all.")
  Map<String, String> options = new LinkedHashMap<>();

  /** Fails on a mistake that shows without starting Spark. */
  void validate() {
    tables.forEach(
        (name, path) -> {
          if (!Files.exists(Path.of(path)) || path.isEmpty()) {
            throw new CommandException("table " + name + ": no such file or folder: " + path);
          }
        });
    Stream.concat(formats.keySet().stream(), schemas.keySet().stream())
        .filter(name -> !tables.containsKey(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw new CommandException(
                  "--format or --schema names " + name + ", but no --table does");
            });
  }

  /** Registers the tables, and returns the columns of each, with any notes on how it is read. */
  String register(SparkSession spark) {
    StringBuilder shown = new StringBuilder();
    tables.forEach(
        (name, path) -> {
          try {
            List<String> notes = new ArrayList<>();
            Dataset<Row> table = read(spark, name, Path.of(path), notes);
            if (table.schema().isEmpty()) {
              throw new CommandException("found no columns in " + path);
            }
            table.createOrReplaceTempView("`" + name.replace("`", "``") + "`");
            shown.append(name).append(": ").append(columns(table.schema())).append('\n');
            notes.forEach(note -> shown.append("  Note: ").append(note).append('\n'));
          } catch (Exception e) {
            String cause = Halley.cause(e);
            String hint =
                cause.contains("end-of-input")
                    ? "\n  If a JSON value spans lines, add --option " + name + ".multiLine=true"
                    : "";
            throw new CommandException("table " + name + ": " + cause + hint, e);
          }
        });
    return shown.toString();
  }

  private Dataset<Row> read(SparkSession spark, String name, Path path, List<String> notes)
      throws IOException {
    String format =
        formats.containsKey(name)
            ? formats.get(name).toLowerCase(Locale.ROOT)
            : formatOf(name, path);
    Map<String, String> own = optionsOf(name);
    Optional<StructType> schema = Optional.ofNullable(schemas.get(name)).map(StructType::fromDDL);
    if (format.equals("csv") || format.equals("tsv")) {
      return new CsvTable(spark, name, path, own, schema)
          .read(format.equals("tsv") ? "\t" : ",", notes);
    }
    boolean json = format.endsWith("json") || format.equals("jsonl");
    DataFrameReader reader = spark.read().format(json ? "json" : format).options(own);
    schema.ifPresent(reader::schema);
    return reader.load(Globs.escape(path));
  }

  private Map<String, String> optionsOf(String name) {
    Map<String, String> own = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    // Spark's default for text formats turns what it cannot parse into nulls.
    own.put("mode", "FAILFAST");
    options.forEach(
        (key, value) -> {
          String owner = key.substring(0, Math.max(0, key.indexOf('.')));
          if (owner.equals(name)) {
            own.put(key.substring(owner.length() + 1), value);
          } else if (!tables.containsKey(owner)) {
            own.put(key, value);
          }
        });
    return own;
  }

  private static String formatOf(String name, Path path) throws IOException {
    try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      Optional<String> format =
          files
              .map(
                  file ->
                      EXTENSION.matcher(
                          String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT)))
              .filter(Matcher::matches)
              .map(matcher -> matcher.group(1))
              .findFirst();
      return format.orElseThrow(
          () ->
              new CommandException(
                  "cannot tell the format of %s. Add --format %s=parquet, orc, csv or json"
                      .formatted(path, name)));
    }
  }

  private static String columns(StructType schema) {
    return Arrays.stream(schema.fields())
        .map(field -> field.name() + " " + field.dataType().simpleString())
        .collect(joining(", "));
  }
}
