package dev.halley.serde;

import dev.halley.serde.declared.Declarations;

/**
 * Decides whether one kind of Catalyst node runs natively, and converts it. The processor
 * implements the abstract methods from the serde's declarations.
 *
 * @param <T> the Catalyst class
 * @param <W> the wire form
 */
public abstract sealed class NodeSerde<T, W> permits FunctionSerde, PlanSerde {
  /** The nodes that this serde claims. */
  public abstract SerdeKey key();

  /** What the node wraps. A serde that names a {@code target} claims the node only if this fits. */
  public Wrapped wrapped(T node) {
    return Wrapped.call(node);
  }

  /** The name under which settings address this serde. */
  public abstract String getClassName();

  /** What the annotations say. {@link #getSupportLevel} decides from the same data. */
  public abstract Declarations declarations();

  /** Checks the node against the declarations. The planner checks its children. */
  public abstract SupportLevel<W> getSupportLevel(T node, Settings settings);
}
