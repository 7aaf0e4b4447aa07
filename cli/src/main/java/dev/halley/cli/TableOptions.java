package dev.halley.cli;

import static java.util.stream.Collectors.joining;

import dev.halley.cli.common.CommandException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
  private static final Pattern GLOB = Pattern.compile("[\\\\*?\\[\\]{}]");
  private static final Pattern OTHER_SEPARATOR = Pattern.compile("[;|\t]");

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

  /** Registers the tables, and returns a line for each that shows its columns. */
  String register(SparkSession spark) {
    StringBuilder shown = new StringBuilder();
    tables.forEach(
        (name, path) -> {
          try {
            Dataset<Row> table = read(spark, name, Path.of(path));
            table.createOrReplaceTempView("`" + name.replace("`", "``") + "`");
            shown.append(name).append(": ").append(columns(table.schema())).append('\n');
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

  private Dataset<Row> read(SparkSession spark, String name, Path path) throws IOException {
    String format =
        formats.containsKey(name)
            ? formats.get(name).toLowerCase(Locale.ROOT)
            : formatOf(name, path);
    boolean csv = format.equals("csv") || format.equals("tsv");
    boolean json = format.endsWith("json") || format.equals("jsonl");
    // Spark's default for text formats turns what it cannot parse into nulls.
    DataFrameReader reader =
        spark.read().format(csv ? "csv" : json ? "json" : format).option("mode", "FAILFAST");
    if (csv) {
      reader.option("header", true).option("inferSchema", true).option("escape", "\"");
      // In this mode Spark expands the path twice, so that no escape holds.
      reader.option("multiLine", !GLOB.matcher(path.toAbsolutePath().toString()).find());
      reader.option("delimiter", format.equals("tsv") ? "\t" : ",");
    }
    options.forEach(
        (key, value) -> {
          String owner = key.substring(0, Math.max(0, key.indexOf('.')));
          if (owner.equals(name)) {
            reader.option(key.substring(owner.length() + 1), value);
          } else if (!tables.containsKey(owner)) {
            reader.option(key, value);
          }
        });
    if (schemas.containsKey(name)) {
      reader.schema(schemas.get(name));
    }
    // Spark takes a path as a glob.
    Dataset<Row> table =
        reader.load(GLOB.matcher(path.toAbsolutePath().toString()).replaceAll("\\\\$0"));
    if (table.schema().isEmpty()) {
      throw new CommandException("found no columns in " + path);
    } else if (csv) {
      checkHeader(name, table.columns());
    }
    return table;
  }

  private static void checkHeader(String name, String[] columns) {
    Matcher separator = OTHER_SEPARATOR.matcher(columns[0]);
    if (String.join("", columns).matches("(?s).*[\0\uFFFD].*")) {
      throw new CommandException(
          "the header is not UTF-8. Name the encoding, as in --option %s.encoding=UTF-16"
              .formatted(name));
    } else if (columns.length == 1 && separator.find()) {
      throw new CommandException(
          "the header is one column. If it should be more, add --option '%s.sep=%s'; if not, name it with --schema"
              .formatted(name, separator.group().replace("\t", "\\t")));
    }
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
