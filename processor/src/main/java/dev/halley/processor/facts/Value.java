package dev.halley.processor.facts;

import java.util.List;

/**
 * What is known of an expression in a method's body.
 *
 * @param position that of a parameter
 * @param names the kernels of a call, the Java type of a literal, or the name of a mode
 * @param items those of a list, or the value from which a literal is made
 */
public record Value(Kind kind, int position, List<String> names, List<Value> items) {
  /** The position of the object whose method it is. */
  public static final int THIS = -1;

  public static final Value UNKNOWN = of(Kind.UNKNOWN, List.of(), List.of());

  /** The expressions that the proofs tell apart. */
  public enum Kind {
    UNKNOWN,
    PARAMETER,
    LITERAL,
    CALL,
    LIST,
    MODE
  }

  public static Value of(Kind kind, List<String> names, List<Value> items) {
    return new Value(kind, 0, names, items);
  }

  public static Value parameter(int position) {
    return new Value(Kind.PARAMETER, position, List.of(), List.of());
  }

  public boolean isParameter(int which) {
    return kind == Kind.PARAMETER && position == which;
  }

  /** The value as the method's caller sees it. */
  public Value given(List<Value> arguments) {
    if (kind == Kind.PARAMETER) {
      return position >= 0 && position < arguments.size() ? arguments.get(position) : UNKNOWN;
    }
    return of(kind, names, items.stream().map(item -> item.given(arguments)).toList());
  }
}
