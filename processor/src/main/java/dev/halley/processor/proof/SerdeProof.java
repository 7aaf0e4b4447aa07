package dev.halley.processor.proof;

import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Spot;
import java.util.List;

/**
 * A rule that needs the bodies of all of a serde's methods and helpers. It takes what it needs from
 * the serde's elements as it is made, because javac discards them before the rule can be applied.
 */
interface SerdeProof {
  /** A finding, and where to show it. */
  record Fault(Finding finding, Spot spot) {}

  List<Fault> check(Evidence evidence);
}
