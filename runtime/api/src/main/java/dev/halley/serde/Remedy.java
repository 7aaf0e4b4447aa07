package dev.halley.serde;

import java.io.Serializable;

/** What a user can change to lift a {@link Reason}. */
public sealed interface Remedy extends Serializable {
  /**
   * A setting to change.
   *
   * @param risk what the change may cost, or empty
   */
  record Set(String key, String value, String risk) implements Remedy {}

  /** A type to cast the argument to. */
  record Cast(String type) implements Remedy {}

  /** A change to the query or the job, in words. */
  record Advice(String text) implements Remedy {}
}
