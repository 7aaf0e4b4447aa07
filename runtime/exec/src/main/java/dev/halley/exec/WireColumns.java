package dev.halley.exec;

import dev.halley.proto.Expression;
import dev.halley.proto.Node;
import dev.halley.proto.SqlType;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads and replaces the columns in converted expressions. */
final class WireColumns {
  private WireColumns() {}

  static Expression column(int position, SqlType type) {
    return Expression.newBuilder()
        .addNodes(Node.newBuilder().setType(type).setColumn(position))
        .build();
  }

  static Node rootOf(Expression expression) {
    return expression.getNodes(expression.getNodesCount() - 1);
  }

  static IntStream readBy(Expression expression) {
    return expression.getNodesList().stream().filter(Node::hasColumn).mapToInt(Node::getColumn);
  }

  /** Puts an expression in the place of each column. */
  static Expression replace(Expression expression, Function<Node, Expression> replacement) {
    Expression.Builder result = Expression.newBuilder();
    int[] moved = new int[expression.getNodesCount()];
    for (int i = 0; i < moved.length; i++) {
      Node node = expression.getNodes(i);
      if (node.hasColumn()) {
        int start = result.getNodesCount();
        for (Node part : replacement.apply(node).getNodesList()) {
          result.addNodes(withChildren(part, child -> start + child));
        }
      } else {
        result.addNodes(withChildren(node, child -> moved[child]));
      }
      moved[i] = result.getNodesCount() - 1;
    }
    return result.build();
  }

  private static Node.Builder withChildren(Node node, Function<Integer, Integer> position) {
    return node.toBuilder()
        .clearChildren()
        .addAllChildren(node.getChildrenList().stream().map(position).toList());
  }
}
