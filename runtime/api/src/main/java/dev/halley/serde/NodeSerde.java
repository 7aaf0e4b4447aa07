package dev.halley.serde;

import dev.halley.serde.declared.Declarations;

/**
 * Decides whether one kind of Catalyst node runs natively, and converts it. The processor
 * implements every method here from the serde's declarations.
 *
 * @param <T> the Catalyst class
 * @param <W> the wire form
 */
public abstract sealed class NodeSerde<T, W> permits FunctionSerde, PlanSerde {
  /** The nodes that this serde claims. */
  public abstract SerdeKey key();

  /** The name under which settings address this serde. */
  public abstract String getClassName();

  /** What the annotations say. {@link #getSupportLevel} decides from the same data. */
  public abstract Declarations declarations();

  /** Checks the node against the declarations. Its children are the framework's business. */
  public abstract SupportLevel<W> getSupportLevel(T node, Settings settings);
}
