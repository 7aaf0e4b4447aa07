package dev.halley.cli.csv;

/** Words the parts of a message about a CSV table, whose skipLines option may be empty. */
record Advice(String table, boolean folder, String skipLines) {
  private static final int LONGEST_EXCERPT = 60;

  /** An option of the table's reader, ready to paste into a shell. */
  String option(String key, String value) {
    String word = table + "." + key + "=" + value.replace("\t", "\\t");
    return "--option "
        + (word.matches("[\\w.,=/:-]+") ? word : "'" + word.replace("'", "'\\''") + "'");
  }

  /** The option that skips these lines too. */
  String skipping(int first, int last) {
    return option(
            CsvTable.SKIP_LINES,
            (skipLines.isEmpty() ? "" : skipLines + ",") + first + (last > first ? "-" + last : ""))
        + (folder ? " (it applies to every file)" : "");
  }

  /** The start of some text from a file, in quotes and on one line. */
  static String excerpt(String text) {
    String start =
        text.length() > LONGEST_EXCERPT ? text.substring(0, LONGEST_EXCERPT) + "..." : text;
    return '"' + start.replace("\n", "\\n").replaceAll("[\\p{Cc}&&[^\t]]", "?") + '"';
  }
}
