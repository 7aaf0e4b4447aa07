package dev.halley.serdes;

import java.util.regex.Pattern;

/** The patterns of dates and times that the kernels know. */
public final class TimePatterns {
  /**
   * Punctuation, or letters and spaces in quotes. Brackets and braces mean something in a pattern.
   */
  private static final String TEXT = "[ -!$-&(-/:-@_]|'[A-Za-z ]+'(?!')";

  private static final Pattern FORMATTED =
      Pattern.compile(
          "(?:(?:yyyy|yy)(?!y)|M{1,4}(?!M)|E{1,4}(?!E)|S{1,9}(?!S)|a(?!a)|([dHhms])\\1?(?!\\1)|"
              + TEXT
              + ")*+");

  /** A fraction needs text before it, or Java would give some of its digits to the year. */
  private static final Pattern PARSED =
      Pattern.compile(
          "(?:yyyy(?!y)|([MdHms])\\1(?!\\1)|(?<=[.,:])S{1,9}(?!S)|"
              + TEXT
              + ")*+(?:X{1,3}|Z{1,3})?");

  private TimePatterns() {}

  public static boolean canFormat(String pattern) {
    return FORMATTED.matcher(pattern).matches();
  }

  public static boolean canParse(String pattern) {
    String fields = pattern.replaceAll("'[^']*'|[^A-Za-z]", "");
    return PARSED.matcher(pattern).matches()
        && fields.matches("(yyyyMMdd|ddMMyyyy|MMddyyyy)(HH(mm(ssS*)?)?[XZ]*)?");
  }
}
