package dev.halley.serde.regex;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A Java regular expression that Rust's regex crate matches in the same way.
 *
 * @param rust the pattern in Rust's syntax. Java's group N is named {@code gN}. Rust cannot look
 *     ahead, so a {@code $} consumes the final line break, in a group whose name starts with {@code
 *     end}, and the kernel takes that part off the match again.
 * @param groups how many capturing groups the Java pattern has
 * @param repeatedGroups the groups under a repetition, of which Java may report text from an
 *     attempt that it gave up
 * @param matchesEmpty whether a match may be empty. Java then steps on by one UTF-16 unit, which
 *     can cut a character in two.
 */
public record PortableRegex(
    String rust, int groups, Set<Integer> repeatedGroups, boolean matchesEmpty) {
  /** Empty when the pattern is malformed or uses anything outside the portable subset. */
  public static Optional<PortableRegex> of(String java) {
    try {
      Pattern.compile(java);
    } catch (PatternSyntaxException e) {
      return Optional.empty();
    }
    return RegexTranslator.translate(java);
  }

  /** Whether the group exists, and both engines capture the same text in it. */
  public boolean agreesOnGroup(int group) {
    return group >= 0 && group <= groups && !repeatedGroups.contains(group);
  }
}
