package dev.halley.serde;

/** Which rows a join gives. */
public enum JoinKind {
  INNER,
  LEFT_OUTER,
  RIGHT_OUTER,
  FULL_OUTER,
  /** A left outer join in which a second match is an error. */
  LEFT_SINGLE,
  LEFT_SEMI,
  LEFT_ANTI,
  /** {@code NOT IN}: a null key on either side counts as a match. */
  NULL_AWARE_ANTI,
  /** Each left row, and whether it has a match. */
  EXISTENCE
}
