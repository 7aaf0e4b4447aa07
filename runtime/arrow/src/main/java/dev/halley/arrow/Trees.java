package dev.halley.arrow;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.jdk.javaapi.CollectionConverters;

/** Walks Catalyst's expressions from Java. */
final class Trees {
  private Trees() {}

  /** The expression and all below it, parents first. */
  static List<Expression> nodes(Expression root) {
    List<Expression> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(CollectionConverters.asJava(nodes.get(i).children()));
    }
    return nodes;
  }
}
