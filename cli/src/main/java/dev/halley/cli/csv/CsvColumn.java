package dev.halley.cli.csv;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.halley.cli.common.CommandException;
import dev.halley.cli.csv.CsvFile.Row;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The values of a CSV column, and where Spark reads them as something that they may not mean. */
final class CsvColumn {
  /** A number or a date, as Spark infers them without an option. */
  private static final Pattern PLAIN =
      Pattern.compile(
          "[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d+)?|\\d{4}-\\d\\d-\\d\\d([T ][\\d:.Z+-]+)?");

  /** A number in any notation, with any sign, currency or short unit. */
  private static final Pattern AMOUNT =
      Pattern.compile(
          "[-+\u2212(\\p{Sc}\\h]*+\\p{Nd}[\\p{Nd}.,'\u2019\\h]*+([-)%\\p{Sc}]+|(?<=\\h)\\p{L}{1,3})?");

  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

  private final Advice advice;
  private final CSVOptions options;
  private final boolean hasLocale;
  private final Notation ownNumbers;
  private final DecimalFormatSymbols marks;

  /** The notations that fit every value so far. */
  private final List<Notation> numbers;

  private final List<Notation> dates = new ArrayList<>(Notation.DATES);

  private long values;
  private long amounts;
  private int digits;
  private int scale;

  /** The first value of each kind. */
  private @Nullable Value notPlain;

  private @Nullable Value notAmount;
  private @Nullable Value marked;
  private @Nullable Value misgrouped;
  private @Nullable Value zeroFirst;
  private @Nullable Value padded;

  private record Value(Row row, String text) {
    String in(StructField column) {
      return "%s has %s in column %s".formatted(row.place(), Advice.excerpt(text), column.name());
    }
  }

  CsvColumn(Advice advice, CSVOptions options) {
    this.advice = advice;
    this.options = options;
    this.hasLocale = options.parameters().contains("locale");
    this.ownNumbers = Notation.numbers(options.locale());
    this.marks = DecimalFormatSymbols.getInstance(options.locale());
    this.numbers = new ArrayList<>(hasLocale ? List.of(ownNumbers) : Notation.NUMBERS);
  }

  static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches();
  }

  void add(Row row, String cell) {
    String text = cell.strip();
    if (padded == null && text.length() < cell.length() && row.lineBreaks() == 0) {
      padded = new Value(row, cell);
    }
    if (text.isEmpty() || cell.equals(options.nullValue())) {
      return;
    }
    values++;
    boolean plain = isPlain(text);
    if (plain || AMOUNT.matcher(text).matches()) {
      amounts++;
    } else if (notAmount == null) {
      notAmount = new Value(row, text);
    }
    if (!plain && notPlain == null) {
      notPlain = new Value(row, text);
    }
    if (zeroFirst == null && text.startsWith("0") && text.matches("0\\d+")) {
      zeroFirst = new Value(row, text);
    }
    dates.removeIf(notation -> !notation.fits().test(text));
    addNumber(row, text);
  }

  private void addNumber(Row row, String text) {
    int point = text.indexOf(marks.getDecimalSeparator());
    digits = Math.max(digits, point < 0 ? text.length() : point);
    scale = Math.max(scale, point < 0 ? 0 : text.length() - point - 1);
    if (DIGITS.matchesAllOf(text)) {
      return;
    }
    if (marked == null && !DIGITS.matchesAllOf(text.substring(1))) {
      marked = new Value(row, text);
    }
    numbers.removeIf(notation -> !notation.fits().test(text));
    if (misgrouped == null
        && text.indexOf(marks.getGroupingSeparator()) >= 0
        && !ownNumbers.fits().test(text)) {
      misgrouped = new Value(row, text);
    }
  }

  /** A table has one locale, so its columns keep those that fit them all, if there are any. */
  static void agreeOnLocale(List<CsvColumn> columns) {
    List<CsvColumn> numeric = columns.stream().filter(column -> !column.numbers.isEmpty()).toList();
    List<Notation> common = new ArrayList<>(Notation.NUMBERS);
    numeric.forEach(column -> common.retainAll(column.numbers));
    if (!common.isEmpty()) {
      numeric.forEach(column -> column.numbers.retainAll(common));
    }
  }

  /** The type for numbers in the locale that the user named, which Spark does not infer. */
  DataType type(DataType inferred) {
    boolean local = hasLocale && marked != null && !numbers.isEmpty();
    boolean differs = notPlain != null || marks.getDecimalSeparator() != '.';
    return local && differs && digits + scale <= DecimalType.MAX_PRECISION()
        ? new DecimalType(digits + scale, scale)
        : inferred;
  }

  /** It throws if Spark would read a number as another. */
  Optional<String> note(StructField column, boolean inferred) {
    DataType type = column.dataType();
    if (type instanceof DecimalType && misgrouped != null) {
      throw new CommandException(
          "%s, which Spark would read without its \"%s\". %s"
              .formatted(
                  misgrouped.in(column),
                  marks.getGroupingSeparator(),
                  numbers.isEmpty()
                      ? "Name the file's locale, or make the column a STRING with --schema"
                      : "For a number, add " + choice(numbers.subList(0, 1))));
    } else if (type instanceof StringType && !inferred) {
      return padding(column);
    }
    return notation(column)
        .or(() -> inferred ? inference(column) : Optional.empty())
        .or(() -> padding(column));
  }

  private Optional<String> notation(StructField column) {
    boolean text = column.dataType() instanceof StringType;
    if (notPlain != null && !dates.isEmpty()) {
      return text || !options.parameters().contains(dates.get(0).option())
          ? Optional.of(
              "%s, which is not read as a date. For that, add %s"
                  .formatted(notPlain.in(column), choice(dates)))
          : Optional.empty();
    } else if (hasLocale || marked == null || numbers.isEmpty()) {
      return Optional.empty();
    }
    // German swaps the two marks of English, so where both fit they read different numbers.
    boolean english = numbers.get(0).value().equals(ownNumbers.value());
    boolean ambiguous = english && numbers.size() > 1 && numbers.get(1).value().equals("de-DE");
    if (ambiguous && (notPlain != null || options.delimiter().equals(";"))) {
      return Optional.of(
          "%s, whose mark may be for thousands or for decimals. Add %s"
              .formatted(marked.in(column), choice(numbers.subList(0, 2))));
    } else if (notPlain != null && !(english && column.dataType() instanceof DecimalType)) {
      return Optional.of(
          "%s, which is not read as a number. For that, add %s"
              .formatted(notPlain.in(column), choice(numbers.subList(0, 1))));
    }
    return Optional.empty();
  }

  private Optional<String> inference(StructField column) {
    if (column.dataType() instanceof NumericType && zeroFirst != null) {
      return Optional.of(
          zeroFirst.in(column)
              + ", which loses its zeros. To keep them, make it a STRING with --schema");
    } else if (!(column.dataType() instanceof StringType)
        || notPlain == null
        || 2 * amounts < values) {
      return Optional.empty();
    } else if (notAmount == null || !options.nullValue().isEmpty()) {
      return Optional.of(
          (notAmount == null ? notPlain : notAmount).in(column)
              + ", so the column is text. Convert it in the query, as with replace, to_number or try_cast");
    }
    int line = notAmount.row().line();
    return Optional.of(
        "%s, so the column is text. If that means no value, add %s; if the line is not data, add %s"
            .formatted(
                notAmount.in(column),
                advice.option("nullValue", notAmount.text()),
                advice.skipping(line, line + notAmount.row().lineBreaks())));
  }

  private Optional<String> padding(StructField column) {
    boolean trims =
        options.ignoreLeadingWhiteSpaceInRead() && options.ignoreTrailingWhiteSpaceInRead();
    return padded == null || trims
        ? Optional.empty()
        : Optional.of(
            "%s, spaces included. To drop those outside quotes, add %s %s"
                .formatted(
                    padded.in(column),
                    advice.option("ignoreLeadingWhiteSpace", "true"),
                    advice.option("ignoreTrailingWhiteSpace", "true")));
  }

  private String choice(List<Notation> notations) {
    return notations.stream()
        .map(notation -> advice.option(notation.option(), notation.value()))
        .collect(joining(" or "));
  }
}
