package dev.halley.serde;

import dev.halley.proto.Node;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wire form of an expression. {@link Exprs} builds them. */
public final class Expr {
  final Node node;
  final List<Expr> children;

  /**
   * What the JVM keeps for the node: the code that it may run for it, or the context of its errors.
   */
  final @Nullable Serializable site;

  Expr(Node.Builder node, List<Expr> children, @Nullable Serializable site) {
    this.node = node.build();
    this.children = List.copyOf(children);
    this.site = site;
  }

  Expr(Node.Builder node, List<Expr> children) {
    this(node, children, null);
  }

  @Override
  public String toString() {
    String label = node.hasCall() ? node.getCall().getKernel() : node.getKindCase().name();
    return children.isEmpty() ? label : label + children;
  }
}
