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
}
