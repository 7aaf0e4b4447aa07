package dev.halley.serde.regex;

import java.util.BitSet;
import java.util.Locale;

/**
 * A set of characters in a regular expression. It holds either everything beyond the Basic
 * Multilingual Plane or none of it, so Java, which searches in UTF-16, can never start a match
 * inside a surrogate pair.
 */
final class CharacterClass {
  /** Stands for all supplementary characters at once. */
  private static final int SUPPLEMENTARY = Character.MIN_SUPPLEMENTARY_CODE_POINT;

  private final BitSet members = new BitSet();

  /** The class of the ranges whose first and last characters alternate in {@code bounds}. */
  static CharacterClass ofRanges(String bounds) {
    CharacterClass set = new CharacterClass();
    for (int i = 0; i < bounds.length(); i += 2) {
      set.add(bounds.charAt(i), bounds.charAt(i + 1));
    }
    return set;
  }

  void add(int first, int last) {
    members.set(first, last + 1);
  }

  void add(CharacterClass other) {
    members.or(other.members);
  }

  CharacterClass negate() {
    members.flip(0, SUPPLEMENTARY + 1);
    return this;
  }

  /** Java's {@code (?i)} folds ASCII letters only, where Rust's would fold all of Unicode. */
  CharacterClass addOtherAsciiCase() {
    for (int upper = 'A'; upper <= 'Z'; upper++) {
      int lower = Character.toLowerCase(upper);
      if (members.get(upper) || members.get(lower)) {
        members.set(upper);
        members.set(lower);
      }
    }
    return this;
  }

  /** The class in the syntax of Rust's regex crate. */
  String toRust() {
    BitSet scalars = (BitSet) members.clone();
    scalars.clear(Character.MIN_SURROGATE, Character.MAX_SURROGATE + 1);
    if (scalars.isEmpty()) {
      return "[a&&b]";
    }
    StringBuilder text = new StringBuilder("[");
    int first = scalars.nextSetBit(0);
    while (first >= 0) {
      int end = scalars.nextClearBit(first);
      int last = end > SUPPLEMENTARY ? Character.MAX_CODE_POINT : end - 1;
      text.append(escape(first)).append('-').append(escape(last));
      first = scalars.nextSetBit(end);
    }
    return text.append(']').toString();
  }

  static String escape(int codePoint) {
    return String.format(Locale.ROOT, "\\x{%X}", codePoint);
  }
}
