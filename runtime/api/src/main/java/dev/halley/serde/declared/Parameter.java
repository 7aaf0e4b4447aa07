package dev.halley.serde.declared;

import dev.halley.annotations.SqlType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One argument of an {@link Overload}. A tied parameter repeats the types of the one it is tied to.
 *
 * @param nested the types allowed inside a container, at any depth
 * @param elements the types of an array's own elements or a map's own values
 * @param keys the types of a map's own keys, and of all that is inside them
 * @param castTo the type to which the argument is widened before the call
 */
public record Parameter(
    Set<SqlType> types,
    Set<SqlType> nested,
    Set<SqlType> elements,
    Set<SqlType> keys,
    int maxPrecision,
    @Nullable SqlType castTo,
    Shape shape,
    @Nullable Tie tie) {

  /** The kind of expression that an argument must be. */
  public enum Shape {
    ANY,
    CONSTANT,
    LAMBDA
  }

  /** Says that an argument has the type of the one at {@code position}, or of a part of it. */
  public record Tie(Part part, int position) {}

  /** What a {@link Tie} refers to. */
  public enum Part {
    WHOLE,
    ELEMENT,
    KEY
  }

  public static Parameter of(SqlType... types) {
    return new Parameter(Tokens.of(types), Set.of(), Set.of(), Set.of(), 38, null, Shape.ANY, null);
  }

  public Parameter holding(SqlType... members) {
    Set<SqlType> all = Tokens.of(members);
    return new Parameter(types, all, all, all, maxPrecision, castTo, shape, tie);
  }

  public Parameter withElements(SqlType... only) {
    return new Parameter(types, nested, Tokens.of(only), keys, maxPrecision, castTo, shape, tie);
  }

  public Parameter withKeys(SqlType... only) {
    return new Parameter(
        types, nested, elements, Tokens.of(only), maxPrecision, castTo, shape, tie);
  }

  public Parameter upToPrecision(int digits) {
    return new Parameter(types, nested, elements, keys, digits, castTo, shape, tie);
  }

  public Parameter castingTo(SqlType target) {
    return new Parameter(types, nested, elements, keys, maxPrecision, target, shape, tie);
  }

  public Parameter constant() {
    return with(Shape.CONSTANT, tie);
  }

  public Parameter lambda() {
    return with(Shape.LAMBDA, tie);
  }

  public Parameter sameAs(int position) {
    return with(shape, new Tie(Part.WHOLE, position));
  }

  public Parameter elementOf(int position) {
    return with(shape, new Tie(Part.ELEMENT, position));
  }

  public Parameter keyOf(int position) {
    return with(shape, new Tie(Part.KEY, position));
  }

  private Parameter with(Shape newShape, @Nullable Tie newTie) {
    return new Parameter(types, nested, elements, keys, maxPrecision, castTo, newShape, newTie);
  }
}
