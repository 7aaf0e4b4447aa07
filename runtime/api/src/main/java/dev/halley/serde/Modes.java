package dev.halley.serde;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;

import dev.halley.annotations.EvalMode;

/**
 * Reads a node's evaluation mode. Spark fixes it when the node is made, so settings are no guide.
 */
public final class Modes {
  private Modes() {}

  public static EvalMode of(scala.Enumeration.Value mode) {
    return EvalMode.valueOf(mode.toString());
  }

  public static EvalMode of(boolean failOnError) {
    return failOnError ? ANSI : LEGACY;
  }
}
