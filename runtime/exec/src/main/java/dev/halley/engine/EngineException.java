package dev.halley.engine;

/** A failure in the native engine that is not one of Spark's own errors. */
public final class EngineException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public EngineException(String message) {
    super(message);
  }
}
