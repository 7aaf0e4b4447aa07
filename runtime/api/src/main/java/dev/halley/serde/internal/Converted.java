package dev.halley.serde.internal;

import dev.halley.serde.Expr;
import dev.halley.serde.Input;
import java.util.ArrayList;
import java.util.List;

/** What generated code passes to {@code convert}, once the framework has converted every slot. */
public final class Converted {
  private final List<Expr> arguments;
  private final List<Input<?>> inputs;
  private final List<?> values;

  Converted(List<Expr> arguments, List<Input<?>> inputs, List<?> values) {
    this.arguments = arguments;
    this.inputs = inputs;
    this.values = values;
  }

  /** The argument at a position, which counts from the end when it is negative. */
  public Expr argument(int position) {
    return arguments.get(position < 0 ? arguments.size() + position : position);
  }

  /** The arguments, without the first {@code before} and the last {@code after}. */
  public List<Expr> argumentsBetween(int before, int after) {
    return arguments.subList(before, arguments.size() - after);
  }

  /** All arguments, followed by the constants of a plain call. */
  public List<Expr> arguments(Expr... constants) {
    List<Expr> all = new ArrayList<>(arguments);
    all.addAll(List.of(constants));
    return all;
  }

  @SuppressWarnings("unchecked") // Each value was assembled by the input at its position.
  public <R> R valueOf(Input<R> input) {
    return (R) values.get(inputs.indexOf(input));
  }
}
