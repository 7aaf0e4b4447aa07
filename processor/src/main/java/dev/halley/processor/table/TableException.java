package dev.halley.processor.table;

/** A type table cannot be used. */
public final class TableException extends Exception {
  private static final long serialVersionUID = 1;

  private final String path;
  private final String predicate;

  TableException(String path, String predicate) {
    super(path + " " + predicate);
    this.predicate = predicate;
    this.path = path;
  }

  public String path() {
    return path;
  }

  /** What is wrong, to complete a sentence about the file. */
  public String predicate() {
    return predicate;
  }
}
