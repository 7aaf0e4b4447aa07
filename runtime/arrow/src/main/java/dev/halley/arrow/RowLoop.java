package dev.halley.arrow;

/** Evaluates one expression for the rows of a batch. It is public for its generated subclasses. */
public abstract class RowLoop {
  /** Seeds the nondeterministic expressions. */
  public abstract void initialize(int partitionIndex);

  /** Appends the result of every row that follows the cursor's. */
  public abstract void run(BatchCursor rows, ColumnWriter results);

  /** Whether repeated subexpressions are evaluated once, ahead of the rest. */
  public abstract boolean sharesSubexpressions();
}
