package dev.halley.tests;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What someone who knows only Spark cannot be expected to understand. */
final class Jargon {
  /**
   * Settings with their values, and the names in Spark's own documentation that look like classes.
   */
  private static final Pattern ALLOWED =
      Pattern.compile(
          "(?<![\\w.])(spark|parquet)([.][\\w<>]+)+(=\\S+)?|\\b(DataFrames?|NaN|[KMG]iB|PySpark)\\b");

  private static final Pattern REJECTED =
      Pattern.compile(
          String.join(
              "|",
              "(?i:\\b(serde|kernel|arm|manifest|protobuf|codec|extractor|dispatch|dispatche[sr]|catalyst|jni|engine|buffer|registry|overload|resolver|wire)s?\\b)",
              "\\b[A-Z]+[a-z0-9]+[A-Z]\\w*",
              "\\b[A-Z]\\w*Exec\\b",
              "\\b([a-z]+[.]){2,}[A-Za-z]\\w*"));

  private Jargon() {}

  static List<String> in(String text) {
    return REJECTED
        .matcher(ALLOWED.matcher(text).replaceAll(""))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
