package dev.halley.processor.table;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One form of call that a kernel takes.
 *
 * @param repeated a group that follows {@code arguments} any number of times
 */
public record Row(
    String kernel,
    Map<String, Set<SqlType>> bounds,
    List<Slot> arguments,
    List<Slot> repeated,
    Pattern result,
    Set<EvalMode> modes) {

  /**
   * What a row takes at one position.
   *
   * @param name empty unless another slot has the same type
   * @param encoding see {@code ConstantType}
   */
  public record Slot(Pattern type, Shape shape, String name, String encoding) {
    @Override
    public String toString() {
      return shape.describe(type);
    }
  }

  public boolean takes(int count) {
    int extra = count - arguments.size();
    return extra == 0 || (extra > 0 && !repeated.isEmpty() && extra % repeated.size() == 0);
  }

  public Slot slot(int position) {
    int extra = position - arguments.size();
    return extra < 0 ? arguments.get(position) : repeated.get(extra % repeated.size());
  }

  /** Such as {@code (T, constant int, [T]...) -> T}. Compiled serdes hold it, so it is fixed. */
  public String signature() {
    List<String> slots = new ArrayList<>(arguments.stream().map(Slot::toString).toList());
    if (!repeated.isEmpty()) {
      slots.add(
          repeated.stream().map(Slot::toString).collect(Collectors.joining(", ", "[", "]...")));
    }
    return "(" + String.join(", ", slots) + ") -> " + result;
  }

  /** The manifest holds each row once, and comparing the contents would be slow. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  /** The signature, with the bounds of its variables. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(signature());
    bounds.forEach((name, bound) -> text.append(" where " + name + " is " + TypeSet.spell(bound)));
    return text.toString();
  }
}
