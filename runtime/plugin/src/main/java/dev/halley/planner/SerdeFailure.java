package dev.halley.planner;

import dev.halley.serde.NodeSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Settings;
import java.util.function.Supplier;

/** A serde's own code threw while a plan was made. */
final class SerdeFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private SerdeFailure(NodeSerde<?, ?> serde, Throwable cause) {
    // The cause's message may quote values from the query, so it stays out of this one.
    super(SerdeJar.describe(serde) + " threw " + cause.getClass().getName(), cause);
  }

  /** Runs a serde's code, and blames the serde for whatever that throws. */
  static <R> R blaming(NodeSerde<?, ?> serde, Supplier<R> code) {
    try {
      return code.get();
    } catch (Settings.BadValue | SerdeFailure e) {
      throw e;
    } catch (Exception | LinkageError | AssertionError e) {
      throw new SerdeFailure(serde, e);
    }
  }

  static Reason reason(Object node, String detail) {
    return Reason.of(Reason.Code.SERDE, node, detail)
        .remediedBy(new Remedy.Advice("report it to the author of that jar"));
  }
}
