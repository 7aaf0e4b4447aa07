package dev.halley.cli.csv;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.halley.cli.csv.CsvFile.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.csv.CSVOptions;

/** What the first rows of a CSV file that are not empty tell about its header. */
record CsvHead(List<Row> rows, String separator) {
  private static final int ROWS = 50;

  static Optional<CsvHead> of(CsvFile file, CSVOptions options) throws IOException {
    List<Row> rows = new ArrayList<>();
    file.read(
        options,
        row -> {
          if (!row.isEmpty()) {
            rows.add(row);
          }
          return rows.size() < ROWS;
        });
    return rows.isEmpty() ? Optional.empty() : Optional.of(new CsvHead(rows, options.delimiter()));
  }

  Row first() {
    return rows.get(0);
  }

  boolean hasSpaceAfterSeparators() {
    List<String> names = first().cells();
    return names.size() > 1 && names.stream().skip(1).allMatch(name -> name.startsWith(" "));
  }

  boolean hasSpaceBeforeSeparators() {
    List<String> names = first().cells();
    return names.size() > 1
        && names.stream().limit(names.size() - 1).allMatch(name -> name.endsWith(" "));
  }

  /** A separator that is not the one in use, in a header of one column or else in most rows. */
  Optional<String> otherSeparator() {
    return Stream.of(";", "\t", "|")
        .filter(other -> !other.equals(separator) && first().cells().size() == 1)
        .filter(
            other ->
                holds(first(), other)
                    || 2 * rows.stream().filter(row -> holds(row, other)).count() > rows.size())
        .findFirst();
  }

  static boolean holds(Row row, String text) {
    return row.cells().stream().anyMatch(cell -> cell.contains(text));
  }

  /** The first row that names every column, if that is not the first row. */
  Optional<Row> laterHeader() {
    int width =
        rows.stream().collect(groupingBy(row -> row.cells().size(), counting())).entrySet().stream()
            .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
            .orElseThrow()
            .getKey();
    int most =
        rows.stream()
            .filter(row -> row.cells().size() == width)
            .mapToInt(CsvHead::names)
            .max()
            .orElseThrow();
    return rows.stream()
        .filter(row -> names(row) >= most)
        .findFirst()
        .filter(row -> row.line() > first().line() && !CsvColumn.isPlain(row.cells().get(0)));
  }

  /** Whether the first row is too bare to be taken for a header that lacks a name or two. */
  boolean isTitleOf(Row header) {
    return 2 * names(first()) <= names(header)
        && (first().cells().size() < header.cells().size()
            || header.cells().stream().noneMatch(CsvColumn::isPlain));
  }

  /** A first column often has no name, so it always counts. */
  private static int names(Row row) {
    return row.filled().size() + (row.cells().get(0).isBlank() ? 1 : 0);
  }
}
