package dev.halley.serde;

/** What an operator does with the order of one of its inputs. */
public enum OrderUse {
  /** Its values, or which rows it gives, may depend on that order. */
  READS,
  /** Only the order of its output depends on it. */
  PASSES_ON,
  /** Nothing depends on it, beyond the sort order that the operator requires of Spark. */
  IGNORES
}
