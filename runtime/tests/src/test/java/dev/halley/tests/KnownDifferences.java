package dev.halley.tests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The manual's list of the queries in Spark's tests whose answer may differ, by file and phrase.
 */
final class KnownDifferences {
  private static final Path PAGE = Path.of("../../docs/compatibility.md");
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `([^`]+\\.sql)` \\| `([^`]+)` \\| \\S");

  private KnownDifferences() {}

  static boolean lists(String file, String query) {
    String oneLine = query.replaceAll("\\s+", " ");
    try {
      Matcher rows = ROW.matcher(Files.readString(PAGE));
      return rows.results()
          .anyMatch(row -> row.group(1).equals(file) && oneLine.contains(row.group(2)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
