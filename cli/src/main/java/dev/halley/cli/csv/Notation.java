package dev.halley.cli.csv;

import java.text.DecimalFormatSymbols;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A way to write numbers or dates, with the option that makes Spark's reader take it. */
record Notation(String option, String value, Predicate<String> fits) {
  /** One locale each for 1,234.5 and 1.234,5, for the two no-break spaces, and for Switzerland. */
  static final List<Notation> NUMBERS =
      Stream.of("en-US", "de-DE", "fr-FR", "cs-CZ", "de-CH")
          .map(tag -> numbers(Locale.forLanguageTag(tag)))
          .toList();

  static final List<Notation> DATES =
      Stream.of(
              "d/M/yyyy",
              "M/d/yyyy",
              "d/M/yy",
              "M/d/yy",
              "d.M.yyyy",
              "d.M.yy",
              "d-M-yyyy",
              "M-d-yyyy",
              "yyyy/M/d",
              "yyyy.M.d",
              "d MMM yyyy",
              "d MMMM yyyy",
              "d-MMM-yyyy",
              "d-MMM-yy",
              "MMM d, yyyy",
              "MMMM d, yyyy")
          .flatMap(
              date ->
                  Stream.concat(
                      Stream.of(dates("dateFormat", date)),
                      Stream.of(" H:mm", " H:mm:ss", " h:mm a", " h:mm:ss a")
                          .map(time -> dates("timestampFormat", date + time))))
          .toList();

  /** Stricter than Spark, which drops a thousands mark wherever it stands. */
  static Notation numbers(Locale locale) {
    DecimalFormatSymbols marks = DecimalFormatSymbols.getInstance(locale);
    String number =
        "[%3$s]?(\\d+|[1-9]\\d{0,2}([%1$s]\\d{2,3})*[%1$s]\\d{3})([%2$s]\\d+)?"
            .formatted(
                marks.getGroupingSeparator(), marks.getDecimalSeparator(), marks.getMinusSign());
    return new Notation(
        "locale", locale.toLanguageTag(), Pattern.compile(number).asMatchPredicate());
  }

  private static Notation dates(String option, String pattern) {
    DateTimeFormatter format =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern(pattern)
            .toFormatter(Locale.US);
    return new Notation(
        option,
        pattern,
        text -> {
          try {
            format.parse(text);
            return true;
          } catch (DateTimeParseException e) {
            return false;
          }
        });
  }
}
