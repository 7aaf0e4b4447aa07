package dev.halley.processor.model;

import dev.halley.annotations.SqlType;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The Spark types that an argument may have.
 *
 * @param nested the tokens allowed inside a container, at any depth
 * @param elements those allowed as an array's own elements or a map's own values
 * @param keys those allowed as a map's own keys
 */
public record TypeSet(
    Set<SqlType> tokens,
    Set<SqlType> nested,
    Set<SqlType> elements,
    Set<SqlType> keys,
    int maxPrecision) {
  public static final int MAX_PRECISION = 38;
  public static final Set<SqlType> CARRIED = SqlType.expand(List.of(SqlType.CARRIED));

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
    return of(keys, nested, maxPrecision);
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
}
