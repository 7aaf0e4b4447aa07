package dev.halley.planner;

import dev.halley.serde.Reason;
import java.util.List;
import java.util.function.Supplier;

/**
 * The decision for a node together with its expressions.
 *
 * @param <W> the wire form
 */
sealed interface Route<W> {
  /** It runs in the engine, and {@code convert} cannot refuse. */
  record Accepted<W>(Supplier<W> convert) implements Route<W> {}

  /** It stays on Spark, and so does the operator around it. */
  record Refused<W>(List<Reason> reasons) implements Route<W> {
    Refused(Reason reason) {
      this(List.of(reason));
    }
  }
}
