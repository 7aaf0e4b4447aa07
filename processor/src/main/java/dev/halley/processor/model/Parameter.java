package dev.halley.processor.model;

import dev.halley.annotations.SqlType;
import org.jspecify.annotations.Nullable;

/** One argument of an overload. A tied parameter has the types of what it is tied to. */
public record Parameter(TypeSet types, @Nullable SqlType castTo, Shape shape, @Nullable Tie tie) {
  /** Says that an argument has the type of the one at {@code position}, or of a part of it. */
  public record Tie(Part part, int position) {}

  /** What a tie refers to. */
  public enum Part {
    WHOLE("sameAs"),
    ELEMENT("elementOf"),
    KEY("keyOf");

    private final String attribute;

    Part(String attribute) {
      this.attribute = attribute;
    }

    /** Its name in {@code @Arg}, and in the run-time description. */
    public String attribute() {
      return attribute;
    }
  }

  public static Parameter constant(TypeSet types) {
    return new Parameter(types, null, Shape.CONSTANT, null);
  }
}
