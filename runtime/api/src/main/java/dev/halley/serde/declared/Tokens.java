package dev.halley.serde.declared;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** Makes sets that iterate in the enum's order, so that all text made from them is stable. */
final class Tokens {
  private Tokens() {}

  static <E extends Enum<E>> Set<E> of(E[] tokens) {
    return tokens.length == 0
        ? Set.of()
        : Collections.unmodifiableSet(EnumSet.copyOf(Arrays.asList(tokens)));
  }
}
