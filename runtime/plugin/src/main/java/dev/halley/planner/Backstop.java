package dev.halley.planner;

import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Catches what the compiler could not rule out: a serde that throws. */
final class Backstop {
  private static final Logger LOG = LoggerFactory.getLogger(Backstop.class);

  private Backstop() {}

  /** Rethrows in strict mode, and otherwise only logs the error. */
  static void log(Throwable error, Object node, Settings settings) {
    if (error instanceof Settings.BadValue || settings.get(Settings.STRICT)) {
      throw Scala.rethrow(error);
    }
    LOG.warn("Halley failed while it planned {}", Reason.nameOf(node), error);
  }

  /** The same, and gives the reason for leaving the node to Spark. */
  static Reason reasonFor(Throwable error, Object node, Settings settings) {
    log(error, node, settings);
    if (error instanceof SerdeFailure) {
      return SerdeFailure.reason(node, String.valueOf(error.getMessage()));
    }
    // The message may quote values from the query, so only the log has it.
    return Reason.of(Reason.Code.INTERNAL, node, "internal error in Halley")
        .remediedBy(new Remedy.Advice("report it, with the warning in the driver's log"));
  }
}
