package dev.halley.cli.csv;

import static dev.halley.cli.csv.Advice.excerpt;

import dev.halley.cli.common.CommandException;
import dev.halley.cli.csv.CsvFile.Row;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.util.FailFastMode$;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a table's CSV files. It fails at a row that does not fit the table. */
final class CsvSurvey {
  private static final Pattern TOTAL = Pattern.compile("(?i)\\s*((grand )?totals?|sum):?\\s*");

  private final Advice advice;
  private final CSVOptions options;
  private final Optional<StructType> schema;
  private final boolean skipsEmptyRows;
  private final boolean strict;

  private final List<CsvColumn> columns = new ArrayList<>();
  private final Map<CsvFile, Integer> records = new LinkedHashMap<>();

  /** The first note of each kind. */
  private final Map<String, String> notes = new LinkedHashMap<>();

  private @Nullable Row tableHeader;
  private @Nullable Row last;
  private int emptyRows;
  private boolean multiLine;

  CsvSurvey(
      Advice advice, CSVOptions options, Optional<StructType> schema, boolean skipsEmptyRows) {
    this.advice = advice;
    this.options = options;
    this.schema = schema;
    this.skipsEmptyRows = skipsEmptyRows;
    this.strict = options.parseMode().equals(FailFastMode$.MODULE$);
  }

  /** {@code vouched} says that the user has stated whether the first row is the header. */
  void add(CsvFile file, boolean vouched) throws IOException {
    Optional<CsvHead> found = CsvHead.of(file, options);
    if (found.isEmpty()) {
      return;
    }
    CsvHead head = found.get();
    Optional<String> doubt = doubt(head, vouched);
    doubt.ifPresent(text -> notes.putIfAbsent("header", text));
    if (options.headerFlag()) {
      compare(head.first());
    }
    file.read(
        options,
        row -> {
          add(row, head.first(), doubt);
          return true;
        });
    if (last != null && last.filled().stream().limit(1).anyMatch(TOTAL.asMatchPredicate())) {
      notes.putIfAbsent(
          "total",
          "%s looks like a total, and counts as a row. To leave it out, add %s"
              .formatted(last.place(), advice.skipping(last.line(), last.line())));
    }
  }

  /** Why the first row may not be the header that it is taken for. It throws if that is plain. */
  private Optional<String> doubt(CsvHead head, boolean vouched) throws CharacterCodingException {
    Row first = head.first();
    // UTF-16 without a byte order mark can be valid UTF-8.
    if (options.headerFlag() && CsvHead.holds(first, "\0")) {
      throw new CharacterCodingException();
    }
    Optional<String> separator = head.otherSeparator();
    if (separator.isPresent() && schema.filter(given -> given.size() == 1).isEmpty()) {
      String text =
          "%s is one column. If it should be more, add %s; if not, name it with --schema"
              .formatted(first.place(), advice.option("sep", separator.get()));
      if (options.headerFlag() && CsvHead.holds(first, separator.get())) {
        throw new CommandException(text);
      }
      return Optional.of(text);
    }
    Optional<Row> later = vouched ? Optional.empty() : head.laterHeader();
    if (later.isEmpty()) {
      return Optional.empty();
    }
    String text =
        "%s, %s, looks like a title. If the header is line %d, %s, add %s; if not, add %s"
            .formatted(
                first.place(),
                shown(first),
                later.get().line(),
                shown(later.get()),
                advice.skipping(1, later.get().line() - 1),
                advice.option("header", "true"));
    if (strict && head.isTitleOf(later.get())) {
      throw new CommandException(text);
    }
    return Optional.of(text);
  }

  private void compare(Row header) throws IOException {
    if (tableHeader == null) {
      tableHeader = header;
      return;
    }
    // Line by line, Spark infers types from any header that is not the very same text.
    multiLine |=
        !header.file().line(header.line()).equals(tableHeader.file().line(tableHeader.line()));
    if (!names(header).equals(names(tableHeader))) {
      notes.putIfAbsent(
          "headers",
          "%s is %s, but %s is %s. Columns are matched by position; to match them by name, give each file a --table"
              .formatted(header.place(), shown(header), tableHeader.place(), shown(tableHeader)));
    }
  }

  private void add(Row row, Row first, Optional<String> doubt) {
    records.merge(row.file(), 1, Integer::sum);
    int width = first.cells().size();
    if (row.open() && strict) {
      throw new CommandException(
          "%s opens a quote that is never closed. If no value spans lines, add %s"
              .formatted(row.place(), advice.option("multiLine", "false")));
    } else if (row.isEmpty()) {
      // In a table of one column, an empty row is how a missing value is written.
      if (width > 1 && row.cells().size() == 1) {
        row.file().skip(row);
      } else if (width > 1 && skipsEmptyRows) {
        row.file().skip(row);
        emptyRows++;
      } else {
        // Line by line, Spark drops a row of white space.
        String text = String.join(options.delimiter(), row.cells());
        multiLine |= row.needsMultiLine() || (!text.isEmpty() && text.trim().isEmpty());
      }
      return;
    }
    multiLine |= row.needsMultiLine();
    if (options.headerFlag() && row.line() == first.line()) {
      return;
    }
    if (options.headerFlag() && row.cells().equals(first.cells())) {
      // Line by line, Spark leaves such a row out when it infers types, but not when it reads.
      multiLine = true;
      notes.putIfAbsent(
          "repeat",
          "%s repeats the header, and counts as a row. To leave it out, add %s"
              .formatted(row.place(), advice.skipping(row.line(), row.line())));
    }
    int size = row.cells().size();
    if (strict && size != width && schema.filter(given -> given.size() == size).isEmpty()) {
      throw new CommandException(
          "%s has %d %s, but line %d has %d: %s\n  %s"
              .formatted(
                  row.place(),
                  size,
                  size == 1 ? "field" : "fields",
                  first.line(),
                  width,
                  shown(row),
                  doubt.orElseGet(() -> waysAround(row))));
    }
    for (int index = 0; index < size; index++) {
      if (index == columns.size()) {
        columns.add(new CsvColumn(advice, options));
      }
      columns.get(index).add(row, row.cells().get(index));
    }
    last = row;
  }

  private String waysAround(Row row) {
    return "To leave the line out, add %s; to cut or pad such lines, add %s"
        .formatted(
            advice.skipping(row.line(), row.line() + row.lineBreaks()),
            advice.option("mode", "PERMISSIVE"));
  }

  private String shown(Row row) {
    return excerpt(String.join(options.delimiter(), row.cells()));
  }

  private static List<String> names(Row header) {
    return header.cells().stream().map(name -> name.strip().toLowerCase(Locale.ROOT)).toList();
  }

  /** Whether Spark must read each file as a whole, because line by line it gives other rows. */
  boolean needsMultiLine() {
    return multiLine;
  }

  boolean hasOneKindOfLineEnd() throws IOException {
    for (Map.Entry<CsvFile, Integer> file : records.entrySet()) {
      if (!file.getKey().hasOneKindOfLineEnd(options, file.getValue())) {
        return false;
      }
    }
    return true;
  }

  List<CsvColumn> columns() {
    return columns;
  }

  List<String> notes() {
    List<String> all = new ArrayList<>(notes.values());
    if (emptyRows > 0) {
      all.add(
          "left out %d empty %s. To read such rows as nulls, add %s"
              .formatted(
                  emptyRows,
                  emptyRows == 1 ? "row" : "rows",
                  advice.option(CsvTable.SKIP_EMPTY_ROWS, "false")));
    }
    return all;
  }
}
