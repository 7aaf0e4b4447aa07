package dev.halley.processor.model;

import java.util.Locale;

/** The kind of expression that an argument is. */
public enum Shape {
  ANY,
  CONSTANT,
  LAMBDA;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether an argument of the shape {@code given} will do where this one is asked for. */
  public boolean admits(Shape given) {
    return this == given || (this == ANY && given == CONSTANT);
  }

  /** A type with this shape before it, such as {@code constant int}. */
  public String describe(Object type) {
    return this == ANY ? type.toString() : spelling() + " " + type;
  }
}
