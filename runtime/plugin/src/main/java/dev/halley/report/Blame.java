package dev.halley.report;

import dev.halley.serde.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Follows an operator that stays on Spark for another's sake to the operators at fault. */
final class Blame {
  private final List<Node> nodes;

  private Blame(List<Node> nodes) {
    this.nodes = nodes;
  }

  /** The same nodes, with {@link Node#causedBy} filled in. */
  static List<Node> assign(List<Node> nodes) {
    Blame blame = new Blame(nodes);
    return nodes.stream()
        .map(
            node ->
                new Node(
                    node.id(),
                    node.kind(),
                    node.name(),
                    node.description(),
                    List.copyOf(node.children()),
                    List.copyOf(node.subqueries()),
                    node.reasons(),
                    blame.culprits(node),
                    node.dispatched()))
        .toList();
  }

  private List<Integer> culprits(Node start) {
    Set<Integer> reached = new TreeSet<>();
    Deque<Integer> pending = new ArrayDeque<>(follows(start));
    while (!pending.isEmpty()) {
      int id = pending.pop();
      if (id != start.id() && reached.add(id)) {
        pending.addAll(follows(nodes.get(id - 1)));
      }
    }
    return reached.stream().filter(id -> !nodes.get(id - 1).blockers().isEmpty()).toList();
  }

  /** The nodes whose engine this one takes. */
  private List<Integer> follows(Node node) {
    List<Integer> followed = new ArrayList<>();
    if (node.kind() == Node.Kind.REUSED || has(node, Reason.Code.INPUT)) {
      followed.addAll(node.children());
    }
    if (has(node, Reason.Code.PARTNER)) {
      partners(node).forEach(partner -> followed.add(partner.id()));
    }
    return followed;
  }

  /** A join's broadcast, or the stages before and after an aggregate's. */
  private Stream<Node> partners(Node node) {
    if (isAggregate(node)) {
      return Stream.concat(
          nearest(node, this::inputs, Blame::isAggregate),
          nearest(node, this::consumers, Blame::isAggregate));
    }
    return nearest(node, this::inputs, Node::isOperator).filter(Blame::isBroadcast);
  }

  private static Stream<Node> nearest(
      Node from, Function<Node, Stream<Node>> step, Predicate<Node> wanted) {
    return step.apply(from)
        .flatMap(next -> wanted.test(next) ? Stream.of(next) : nearest(next, step, wanted));
  }

  private Stream<Node> inputs(Node node) {
    return node.children().stream().map(id -> nodes.get(id - 1));
  }

  private Stream<Node> consumers(Node node) {
    return nodes.stream().filter(other -> other.children().contains(node.id()));
  }

  private static boolean isAggregate(Node node) {
    return node.name().endsWith("Aggregate");
  }

  private static boolean isBroadcast(Node node) {
    return node.name().equals("BroadcastExchange");
  }

  private static boolean has(Node node, Reason.Code code) {
    return node.reasons().stream().anyMatch(reason -> reason.code() == code);
  }
}
