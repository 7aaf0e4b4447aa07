package dev.halley.serdes.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.CaseMap;
import com.ibm.icu.text.UnicodeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The character tables that string kernels take as constants. They come from the libraries that
 * Spark itself asks, so the kernels follow their Unicode versions.
 */
final class TextTables {
  private TextTables() {}

  /** The first and last character of each range. */
  private static String ranges(UnicodeSet set) {
    StringBuilder bounds = new StringBuilder();
    for (UnicodeSet.EntryRange range : set.ranges()) {
      bounds.appendCodePoint(range.codepoint).appendCodePoint(range.codepointEnd);
    }
    return bounds.toString();
  }

  /** ICU's case mappings. */
  static final class Cases {
    static final String[] UPPER =
        mapping(each -> UCharacter.toUpperCase(Locale.ROOT, Character.toString(each)));
    static final String[] LOWER =
        mapping(each -> UCharacter.toLowerCase(Locale.ROOT, Character.toString(each)));
    static final String[] TITLE = mapping(Cases::title);
    static final String CASED = ranges(new UnicodeSet("[:Cased:]"));
    static final String IGNORABLE = ranges(new UnicodeSet("[:Case_Ignorable:]"));

    private Cases() {}

    /** Spark takes the full mapping only where it is longer than one character. */
    private static String title(int codePoint) {
      String full =
          CaseMap.toTitle().wholeString().apply(Locale.ROOT, null, Character.toString(codePoint));
      return full.codePointCount(0, full.length()) > 1
          ? full
          : Character.toString(UCharacter.toTitleCase(codePoint));
    }

    /** Each character that changes, followed by its replacement. */
    private static String[] mapping(IntFunction<String> replacement) {
      List<String> items = new ArrayList<>();
      for (String character : new UnicodeSet("[:Changes_When_Casemapped:]")) {
        String replaced = replacement.apply(character.codePointAt(0));
        if (!replaced.equals(character)) {
          items.add(character + replaced);
        }
      }
      return items.toArray(String[]::new);
    }
  }

  /** The JVM's general categories. */
  static final class Categories {
    static final String UPPER = of(Character.UPPERCASE_LETTER);
    static final String LOWER = of(Character.LOWERCASE_LETTER);
    static final String DIGIT = of(Character.DECIMAL_DIGIT_NUMBER);

    private Categories() {}

    private static String of(int category) {
      UnicodeSet set = new UnicodeSet();
      IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
          .filter(point -> Character.getType(point) == category)
          .forEach(set::add);
      return ranges(set);
    }
  }
}
