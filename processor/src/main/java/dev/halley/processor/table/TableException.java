package dev.halley.processor.table;

/** A type table cannot be used. The message completes a sentence about the file. */
public final class TableException extends Exception {
  private static final long serialVersionUID = 1;

  private final String path;

  TableException(String path, String predicate) {
    super(predicate);
    this.path = path;
  }

  public String path() {
    return path;
  }
}
