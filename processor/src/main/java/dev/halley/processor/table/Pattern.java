package dev.halley.processor.table;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.TypeSet;
import java.util.List;
import java.util.stream.Collectors;

/** A type in a row of the manifest. It prints as the manifest spells it. */
public sealed interface Pattern {
  /**
   * A type by its token.
   *
   * @param members an array's element, or a map's key and value; empty for any that are carried
   */
  record Named(SqlType token, int maxPrecision, List<Pattern> members) implements Pattern {
    @Override
    public String toString() {
      if (maxPrecision < TypeSet.MAX_PRECISION) {
        return token.spelling() + "(.." + maxPrecision + ")";
      }
      return members.isEmpty()
          ? token.spelling()
          : members.stream()
              .map(Pattern::toString)
              .collect(Collectors.joining(",", token.spelling() + "<", ">"));
    }
  }

  /** A type that is the same wherever the name occurs in the row. */
  record Variable(String name) implements Pattern {
    @Override
    public String toString() {
      return name;
    }
  }
}
