package dev.halley.serde;

import dev.halley.proto.Expression;
import dev.halley.proto.Node;
import dev.halley.proto.PlanNode;
import java.io.Serializable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Flattens the expressions of one operator, and collects their dispatch sites on the way. */
final class Encoder {
  private final Map<Long, Serializable> sites = new HashMap<>();

  Expression expression(Expr root) {
    Expression.Builder nodes = Expression.newBuilder();
    append(root, nodes, new IdentityHashMap<>());
    return nodes.build();
  }

  List<Expression> expressions(List<Expr> roots) {
    return roots.stream().map(this::expression).toList();
  }

  List<dev.halley.proto.SortKey> sortKeys(List<SortKey> keys) {
    return keys.stream()
        .map(
            key ->
                dev.halley.proto.SortKey.newBuilder()
                    .setValue(expression(key.value()))
                    .setDescending(key.descending())
                    .setNullsFirst(key.nullsFirst())
                    .build())
        .toList();
  }

  Operator operator(PlanNode.Builder node) {
    return new Operator(List.of(node.build()), sites);
  }

  /** A child that {@code convert} used twice is written once, so nesting cannot blow up. */
  private int append(Expr expr, Expression.Builder nodes, IdentityHashMap<Expr, Integer> written) {
    Integer known = written.get(expr);
    if (known != null) {
      return known;
    }
    Node.Builder node = expr.node().toBuilder();
    for (Expr child : expr.children()) {
      node.addChildren(append(child, nodes, written));
    }
    if (expr.site() != null) {
      sites.put(siteId(expr.node()), expr.site());
    }
    int position = nodes.getNodesCount();
    nodes.addNodes(node);
    written.put(expr, position);
    return position;
  }

  private static long siteId(Node node) {
    if (node.hasDispatch()) {
      return node.getDispatch().getSite();
    }
    if (node.getCall().hasRemainder()) {
      return node.getCall().getRemainder().getSite();
    }
    return node.getOrigin() != 0 ? node.getOrigin() : node.getCall().getLocaleSite();
  }
}
