package dev.halley.annotations;

/** What a function does with overflow and invalid input. */
public enum EvalMode {
  /** Wraps around, or gives null. */
  LEGACY,
  /** Raises an error. */
  ANSI,
  /** Gives null where ANSI raises an error. */
  TRY
}
