package dev.halley.serde;

import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A serde for a scalar expression. */
public abstract non-sealed class ExpressionSerde<T extends Expression> extends FunctionSerde<T> {
  /** The reason given in {@code @NoDispatch}; empty under {@code @CodegenDispatchFallback}. */
  public abstract Optional<String> noDispatchReason();

  /**
   * Whether Spark's result for this plain call of one argument depends on the default locale. An
   * executor whose locale has case rules of its own then runs Spark's code in the kernel's place.
   */
  public boolean followsLocale() {
    return false;
  }

  /** The reason of the first {@code @NoDispatch} predicate that holds. The processor writes it. */
  public Optional<String> dispatchObstacle(T node, Settings settings) {
    return Optional.empty();
  }

  /**
   * Whether the node reads the file that its task has open. The rows must then reach it straight
   * from their scan, and it stays out of the dispatcher.
   */
  public boolean readsCurrentFile(T node) {
    return false;
  }

  /**
   * Whether Spark's result depends on which columns are known never to be null. The serde then sees
   * each column as Spark's generated code does, which may be after a filter has tested it.
   */
  public boolean readsNullability(T node) {
    return false;
  }
}
