package dev.halley.serde;

import java.util.List;
import java.util.function.Function;

/**
 * How far a serde supports one node. Only a level that allows the node carries the means to convert
 * it, so nothing can be converted without having been checked.
 *
 * @param <W> the wire form
 */
public sealed interface SupportLevel<W> {
  /** What stands against running natively. */
  List<Reason> reasons();

  /** Runs natively, with Spark's result. */
  record Compatible<W>(Input<W> conversion) implements SupportLevel<W> {
    @Override
    public List<Reason> reasons() {
      return List.of();
    }
  }

  /** Can run natively, but may differ from Spark. Used only under {@code allowIncompatible}. */
  record Incompatible<W>(List<Reason> reasons, Input<W> conversion) implements SupportLevel<W> {}

  /** Has no native route. */
  record Unsupported<W>(List<Reason> reasons) implements SupportLevel<W> {}

  /**
   * For the framework: the level of a node that nothing refuses, with the ways in which it may
   * differ.
   */
  static <W> SupportLevel<W> allowing(
      List<Reason> differences, List<Input<?>> inputs, Function<List<?>, W> convert) {
    Input<W> conversion = Input.<Object>all(inputs).map(convert);
    return differences.isEmpty()
        ? new Compatible<>(conversion)
        : new Incompatible<>(differences, conversion);
  }
}
