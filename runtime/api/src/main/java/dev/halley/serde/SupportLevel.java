package dev.halley.serde;

import java.util.List;

/**
 * A serde's verdict on one node. Only a verdict that allows the node carries the means to convert
 * it, so nothing can be converted without having been checked.
 *
 * @param <W> the wire form
 */
public sealed interface SupportLevel<W> {
  /** Runs natively, with Spark's result. */
  record Compatible<W>(Input<W> conversion) implements SupportLevel<W> {}

  /** Can run natively, but may differ from Spark. Used only under {@code allowIncompatible}. */
  record Incompatible<W>(List<Reason> reasons, Input<W> conversion) implements SupportLevel<W> {}

  /** Has no native route. */
  record Unsupported<W>(List<Reason> reasons) implements SupportLevel<W> {}
}
