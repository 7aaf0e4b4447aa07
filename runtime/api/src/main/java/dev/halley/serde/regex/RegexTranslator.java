package dev.halley.serde.regex;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses a well-formed Java pattern, and spells it out for Rust. Only what is listed here passes:
 * characters, flat classes, groups, alternatives, greedy and lazy repetition, anchors, and leading
 * {@code i} and {@code s} flags.
 */
final class RegexTranslator {
  // These keep a pattern well inside the limits of Rust's compiler, which must never refuse it.
  private static final int MAX_DEPTH = 30;
  private static final int MAX_SIZE = 4000;

  private static final Pattern FLAGS = Pattern.compile("\\(\\?([is]+)\\)");
  private static final Pattern QUANTIFIER =
      Pattern.compile("([?*+]|\\{(\\d{1,4})(?:,(\\d{1,4})?)?})\\??");
  private static final Pattern CODE = Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})");
  private static final Pattern NAMED_CLASS = Pattern.compile("\\\\([dDsSwW]|[pP]\\{\\w+})");

  private static final String LINE_BREAKS = "\n\n\r\r\u0085\u0085\u2028\u2029";
  private static final Map<String, String> CLASSES =
      Map.of(
          "d", "09",
          "s", "\t\r  ",
          "w", "09AZ__az",
          "p{Alpha}", "AZaz",
          "p{Alnum}", "09AZaz",
          "p{Digit}", "09",
          "p{Punct}", "!/:@[`{~",
          "p{Space}", "\t\r  ",
          "p{XDigit}", "09AFaf");

  /** Rust's CRLF-aware {@code $} is what keeps the match from ending between CR and LF. */
  private static final String FINAL_LINE_BREAK =
      "(?mR:$)(?:\\r\\n|\\r|\\n)?|[\\x{85}\\x{2028}\\x{2029}]";

  /**
   * A piece of the pattern.
   *
   * @param size its atoms, with counted repetitions written out and a class weighed by its ranges
   * @param hasDollar whether it holds a {@code $}, after which nothing may follow
   */
  private record Piece(String rust, int size, boolean matchesEmpty, boolean hasDollar) {
    static Piece character(String rust) {
      return new Piece(rust, 1 + rust.length() / 32, false, false);
    }

    Piece within(String before, String after) {
      return new Piece(before + rust + after, size + 1, matchesEmpty, hasDollar);
    }
  }

  private static final class NotPortable extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private final String pattern;
  private final Set<Integer> repeatedGroups = new HashSet<>();
  private final boolean ignoresCase;
  private final boolean dotMatchesAll;
  private int at;
  private int groups;

  private RegexTranslator(String pattern) {
    this.pattern = pattern;
    String flags = take(FLAGS).map(found -> found.group(1)).orElse("");
    ignoresCase = flags.contains("i");
    dotMatchesAll = flags.contains("s");
  }

  static Optional<PortableRegex> translate(String pattern) {
    RegexTranslator parser = new RegexTranslator(pattern);
    try {
      Piece whole = parser.alternatives(0);
      require(parser.at == pattern.length());
      return Optional.of(
          new PortableRegex(
              whole.rust, parser.groups, Set.copyOf(parser.repeatedGroups), whole.matchesEmpty));
    } catch (NotPortable e) {
      return Optional.empty();
    }
  }

  private Piece alternatives(int depth) throws NotPortable {
    require(depth <= MAX_DEPTH);
    Piece all = sequence(depth);
    while (take("|")) {
      all = join(all, "|", sequence(depth), Boolean::logicalOr);
    }
    return all;
  }

  private Piece sequence(int depth) throws NotPortable {
    Piece all = new Piece("", 1, true, false);
    while (at < pattern.length() && !sees("|") && !sees(")")) {
      require(!all.hasDollar);
      all = join(all, "", repetition(depth), Boolean::logicalAnd);
    }
    return all;
  }

  private static Piece join(Piece left, String by, Piece right, BinaryOperator<Boolean> empty)
      throws NotPortable {
    require(left.size + right.size <= MAX_SIZE);
    return new Piece(
        left.rust + by + right.rust,
        left.size + right.size,
        empty.apply(left.matchesEmpty, right.matchesEmpty),
        left.hasDollar || right.hasDollar);
  }

  private Piece repetition(int depth) throws NotPortable {
    int groupsBefore = groups;
    Piece atom = atom(depth);
    Optional<Matcher> found = take(QUANTIFIER);
    if (found.isEmpty()) {
      return atom;
    }
    Matcher quantifier = found.get();
    // The engines leave a loop at different points when a round matches nothing.
    require(!atom.matchesEmpty && !atom.hasDollar);
    if (!quantifier.group(1).equals("?")) {
      for (int group = groupsBefore + 1; group <= groups; group++) {
        repeatedGroups.add(group);
      }
    }
    String least = quantifier.group(2);
    String most = quantifier.group(3) == null ? least : quantifier.group(3);
    int copies = most == null ? 1 : Integer.parseInt(most) + 1;
    boolean optional =
        least == null ? !quantifier.group(1).equals("+") : Integer.parseInt(least) == 0;
    // Rust drops the groups inside an atom that is repeated zero times.
    require(quantifier.group().contains(",}") || most == null || copies > 1);
    return new Piece(atom.rust + quantifier.group(), atom.size * copies, optional, false);
  }

  private Piece atom(int depth) throws NotPortable {
    if (take("(")) {
      String opening = take("?:") ? "(?:" : "(?<g" + ++groups + ">";
      Piece inside = alternatives(depth + 1);
      require(take(")"));
      return inside.within(opening, ")");
    }
    if (take("^") || take("\\A")) {
      return new Piece("\\A", 1, true, false);
    }
    if (take("\\z")) {
      return new Piece("\\z", 1, true, false);
    }
    if (take("$") || take("\\Z")) {
      return new Piece("(?<end" + at + ">" + FINAL_LINE_BREAK + ")\\z", 8, true, true);
    }
    if (take(".")) {
      return Piece.character(
          CharacterClass.ofRanges(dotMatchesAll ? "" : LINE_BREAKS).negate().toRust());
    }
    if (take("[")) {
      return Piece.character(bracketed().toRust());
    }
    Optional<CharacterClass> named = namedClass();
    if (named.isPresent()) {
      return Piece.character(named.get().toRust());
    }
    int character = character("?*+{");
    if (ignoresCase && character < 128) {
      CharacterClass cases = new CharacterClass();
      cases.add(character, character);
      return Piece.character(cases.addOtherAsciiCase().toRust());
    }
    return Piece.character(CharacterClass.escape(character));
  }

  private CharacterClass bracketed() throws NotPortable {
    boolean negated = take("^");
    CharacterClass set = new CharacterClass();
    int start = at;
    do {
      require(!sees("&&"));
      Optional<CharacterClass> named = namedClass();
      if (named.isPresent()) {
        set.add(named.get());
        continue;
      }
      // A bare hyphen is only sure to be itself at either end.
      int first = character(at == start || sees("-]") ? "[]" : "[]-");
      int last = !sees("-]") && take("-") ? character("[]-&") : first;
      require(last < Character.MIN_SURROGATE || first > Character.MAX_SURROGATE);
      require(Character.isBmpCodePoint(last));
      set.add(first, last);
    } while (!take("]"));
    if (ignoresCase) {
      set.addOtherAsciiCase();
    }
    return negated ? set.negate() : set;
  }

  private Optional<CharacterClass> namedClass() throws NotPortable {
    Optional<Matcher> found = take(NAMED_CLASS);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    String name = found.get().group(1);
    char letter = name.charAt(0);
    String bounds = CLASSES.get(Character.toLowerCase(letter) + name.substring(1));
    if (bounds == null) {
      throw new NotPortable();
    }
    CharacterClass set = CharacterClass.ofRanges(bounds);
    return Optional.of(Character.isUpperCase(letter) ? set.negate() : set);
  }

  /** One character, plain or escaped. Those in {@code reserved} pass only when escaped. */
  private int character(String reserved) throws NotPortable {
    if (!take("\\")) {
      int plain = next();
      require(reserved.indexOf(plain) < 0);
      return plain;
    }
    Optional<Matcher> code = take(CODE);
    if (code.isPresent()) {
      int coded = Integer.parseInt(code.get().group().substring(1), 16);
      require(!Character.isSurrogate((char) coded));
      return coded;
    }
    int escaped = next();
    int control = "tnrf".indexOf(escaped);
    if (control >= 0) {
      return "\t\n\r\f".charAt(control);
    }
    require(escaped < 128 && !Character.isLetterOrDigit(escaped));
    return escaped;
  }

  private int next() throws NotPortable {
    require(at < pattern.length());
    int codePoint = pattern.codePointAt(at);
    at += Character.charCount(codePoint);
    return codePoint;
  }

  private boolean sees(String text) {
    return pattern.startsWith(text, at);
  }

  private boolean take(String text) {
    boolean found = sees(text);
    at += found ? text.length() : 0;
    return found;
  }

  private Optional<Matcher> take(Pattern token) {
    Matcher matcher = token.matcher(pattern).region(at, pattern.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    at = matcher.end();
    return Optional.of(matcher);
  }

  private static void require(boolean portable) throws NotPortable {
    if (!portable) {
      throw new NotPortable();
    }
  }
}
