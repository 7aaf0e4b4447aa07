package dev.halley.serde;

/**
 * The nodes that a serde claims. Classes go by their binary names.
 *
 * @param target the class that the node must {@linkplain Wrapped wrap}, or empty for any
 * @param method the name of what it must call, or empty for any
 */
public record SerdeKey(String nodeClass, String target, String method) {
  /** Whether a node of this class, which wraps that, is claimed. */
  public boolean covers(Wrapped wrapped) {
    return target.equals(wrapped.target()) && (method.isEmpty() || method.equals(wrapped.name()));
  }

  /** How many of the target and the method are given. The highest wins when keys overlap. */
  public int specificity() {
    return (target.isEmpty() ? 0 : 1) + (method.isEmpty() ? 0 : 1);
  }
}
