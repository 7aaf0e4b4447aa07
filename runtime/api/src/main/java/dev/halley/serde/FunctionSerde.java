package dev.halley.serde;

import org.apache.spark.sql.catalyst.expressions.Expression;

/** A serde for a node that becomes a kernel call. */
public abstract sealed class FunctionSerde<T extends Expression> extends NodeSerde<T, Expr>
    permits ExpressionSerde, AggregateSerde, WindowSerde, GeneratorSerde {
  /**
   * Whether an aggregate or window function gives the same value, to the last bit and the same
   * error, in whatever order its rows come. Only then may the engine reorder them.
   */
  public boolean isBlindToOrder(T node) {
    return false;
  }
}
