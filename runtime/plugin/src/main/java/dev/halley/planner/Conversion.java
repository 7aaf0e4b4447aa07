package dev.halley.planner;

import dev.halley.serde.Reason;
import java.util.List;
import java.util.function.Supplier;

/**
 * The means to convert a node together with its expressions, or the reasons why there are none.
 *
 * @param <W> the wire form
 */
sealed interface Conversion<W> {
  /** It runs in the engine, and {@code convert} cannot refuse. */
  record Accepted<W>(Supplier<W> convert) implements Conversion<W> {}

  /** It stays on Spark, and so does the operator around it. */
  record Refused<W>(List<Reason> reasons) implements Conversion<W> {
    Refused(Reason reason) {
      this(List.of(reason));
    }
  }
}
