package dev.halley.serde;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * A value that exists once some expressions have been decided and converted. An extractor returns
 * one from {@link Inputs} to name those expressions, and {@code convert} receives the value.
 *
 * @param <R> the value
 */
public final class Input<R> {
  /** An expression for the framework to decide and convert. */
  public record Slot(Expression expression, Scope scope) {}

  /** What the attributes in a slot refer to. */
  public sealed interface Scope {
    /** The columns of the operator's children end to end, or a leaf operator's own. */
    record Enclosing() implements Scope {}

    /** These columns, by position. */
    record Columns(List<Attribute> columns) implements Scope {}

    /** Nothing: the slot is a function whose arguments an earlier stage evaluated. */
    record Merged() implements Scope {}
  }

  private final List<Slot> slots;
  private final Function<List<Expr>, R> assemble;

  Input(List<Slot> slots, Function<List<Expr>, R> assemble) {
    this.slots = List.copyOf(slots);
    this.assemble = assemble;
  }

  static <R> Input<R> of(R value) {
    return new Input<>(List.of(), converted -> value);
  }

  static Input<Expr> of(Expression expression, Scope scope) {
    return new Input<>(List.of(new Slot(expression, scope)), converted -> converted.get(0));
  }

  static <R> Input<List<R>> all(List<? extends Input<? extends R>> parts) {
    List<Slot> slots = new ArrayList<>();
    parts.forEach(part -> slots.addAll(part.slots()));
    return new Input<>(
        slots,
        converted -> {
          List<R> values = new ArrayList<>();
          int start = 0;
          for (Input<? extends R> part : parts) {
            int end = start + part.slots().size();
            values.add(part.assemble(converted.subList(start, end)));
            start = end;
          }
          return List.copyOf(values);
        });
  }

  /** Not for serdes: the function runs beside {@code convert}, and no proof would see it. */
  <S> Input<S> map(Function<? super R, ? extends S> function) {
    return new Input<>(slots, converted -> function.apply(assemble(converted)));
  }

  public List<Slot> slots() {
    return slots;
  }

  /** For the framework: the value, given the converted form of each slot. */
  public R assemble(List<Expr> converted) {
    return assemble.apply(converted);
  }
}
