package dev.halley.processor.model;

import dev.halley.annotations.SqlType;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The Spark types that an argument may have.
 *
 * @param nested the tokens allowed inside a container, at any depth
 * @param elements those allowed as an array's own elements or a map's own values
 * @param keys those allowed as a map's own keys, and inside them
 */
public record TypeSet(
    Set<SqlType> tokens,
    Set<SqlType> nested,
    Set<SqlType> elements,
    Set<SqlType> keys,
    int maxPrecision) {
  public static final int MAX_PRECISION = 38;
  public static final Set<SqlType> CARRIED = SqlType.expand(List.of(SqlType.CARRIED));

  /** The type of a {@code Constant}, which exists only at run time, and is taken on trust. */
  public static final TypeSet UNKNOWN = of(Set.of(), Set.of(), MAX_PRECISION);

  public static TypeSet of(SqlType token) {
    return of(EnumSet.of(token), CARRIED, MAX_PRECISION);
  }

  public static TypeSet of(Set<SqlType> tokens, Set<SqlType> nested, int maxPrecision) {
    return new TypeSet(tokens, nested, nested, nested, maxPrecision);
  }

  public TypeSet only(Set<SqlType> fewer) {
    return new TypeSet(fewer, nested, elements, keys, maxPrecision);
  }

  public TypeSet element() {
    return of(elements, nested, maxPrecision);
  }

  public TypeSet key() {
    return of(keys, keys, maxPrecision);
  }

  public boolean isUnknown() {
    return tokens.isEmpty() && equals(UNKNOWN);
  }

  public boolean hasContainer() {
    return tokens.stream().anyMatch(SqlType::isContainer);
  }

  /** Every token that can occur inside one of these types. */
  public Set<SqlType> members() {
    Set<SqlType> members = EnumSet.noneOf(SqlType.class);
    if (tokens.contains(SqlType.ARRAY) || tokens.contains(SqlType.MAP)) {
      members.addAll(elements);
    }
    if (tokens.contains(SqlType.MAP)) {
      members.addAll(keys);
    }
    if (tokens.contains(SqlType.STRUCT) || members.stream().anyMatch(SqlType::isContainer)) {
      members.addAll(nested);
    }
    return members;
  }

  /**
   * The types after a cast. An integer becomes a decimal of 10 digits, or of 20 if it is a long.
   */
  public TypeSet after(SqlType cast) {
    int digits = tokens.contains(SqlType.LONG) ? 20 : 10;
    return of(
        EnumSet.of(cast),
        nested,
        tokens.contains(SqlType.DECIMAL) ? Math.max(digits, maxPrecision) : digits);
  }

  public boolean includes(TypeSet other) {
    return tokens.containsAll(other.tokens)
        && maxPrecision >= other.maxPrecision
        && (!other.hasContainer()
            || (nested.containsAll(other.nested)
                && elements.containsAll(other.elements)
                && keys.containsAll(other.keys)));
  }

  @Override
  public String toString() {
    return tokens.isEmpty() ? "?" : spell(tokens);
  }

  /** Such as {@code int|long}, or the name of the group that has just these types. */
  public static String spell(Set<SqlType> tokens) {
    for (SqlType group : SqlType.values()) {
      if (group.isGroup() && SqlType.expand(List.of(group)).equals(tokens)) {
        return group.name();
      }
    }
    return tokens.stream().map(SqlType::spelling).collect(Collectors.joining("|"));
  }
}
