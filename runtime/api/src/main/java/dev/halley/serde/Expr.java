package dev.halley.serde;

import dev.halley.proto.Expression;
import dev.halley.proto.Node;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wire form of an expression. {@link Exprs} builds them. */
public final class Expr {
  private final Node node;
  private final List<Expr> children;

  /**
   * What the JVM keeps for the node: the code that it may run for it, or the context of its errors.
   */
  private final @Nullable Serializable site;

  /** For the framework, as are the accessors. A serde that uses them does not compile. */
  public Expr(Node.Builder node, List<Expr> children, @Nullable Serializable site) {
    this.node = node.build();
    this.children = List.copyOf(children);
    this.site = site;
  }

  public Expr(Node.Builder node, List<Expr> children) {
    this(node, children, null);
  }

  public Node node() {
    return node;
  }

  public List<Expr> children() {
    return children;
  }

  public @Nullable Serializable site() {
    return site;
  }

  @Override
  public String toString() {
    String label = node.hasCall() ? node.getCall().getKernel() : node.getKindCase().name();
    return children.isEmpty() ? label : label + children;
  }

  /** The tree as a list of nodes. */
  public Expression flatten() {
    return new Encoder().expression(this);
  }
}
