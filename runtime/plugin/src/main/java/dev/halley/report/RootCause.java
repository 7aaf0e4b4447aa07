package dev.halley.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.halley.serde.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One function or operator that keeps part of a plan on Spark.
 *
 * @param reasons all that is held against it
 * @param operators the ids of the operators in which it lies
 * @param followers the ids of the operators that stay on Spark because those do
 */
public record RootCause(List<Reason> reasons, List<Integer> operators, List<Integer> followers) {
  static List<RootCause> in(Report report) {
    Map<List<Reason>, List<Integer>> blocked = new LinkedHashMap<>();
    for (Node node : report.nodes()) {
      node.blockers().stream()
          .collect(groupingBy(Reason::subject, LinkedHashMap::new, toList()))
          .values()
          .forEach(
              reasons -> blocked.computeIfAbsent(reasons, key -> new ArrayList<>()).add(node.id()));
    }
    return blocked.entrySet().stream()
        .map(
            cause ->
                new RootCause(
                    cause.getKey(), cause.getValue(), followers(report, cause.getValue())))
        .sorted(Comparator.comparingInt(cause -> -cause.operators.size() - cause.followers.size()))
        .toList();
  }

  private static List<Integer> followers(Report report, List<Integer> operators) {
    return report.nodes().stream()
        .filter(
            node ->
                !operators.contains(node.id()) && !Collections.disjoint(node.causedBy(), operators))
        .map(Node::id)
        .toList();
  }

  /** Whether this cause keeps the node on Spark, directly or not. */
  public boolean affects(int node) {
    return operators.contains(node) || followers.contains(node);
  }
}
