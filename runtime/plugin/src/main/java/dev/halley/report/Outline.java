package dev.halley.report;

import dev.halley.exec.PlanTags.Dispatched;
import dev.halley.report.Node.Kind;
import dev.halley.serde.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A report's nodes as they are added, each before its inputs, and the stages that they run in. */
final class Outline {
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Integer, StageMetrics> stages = new HashMap<>();

  /**
   * Where a node goes.
   *
   * @param consumer the engine that takes its output; null where no transition is worth showing
   * @param siblings the consumer's inputs, to which the node adds itself
   * @param stage the metrics of the consumer's stage
   */
  record Place(@Nullable Kind consumer, List<Integer> siblings, StageMetrics stage) {
    static Place root() {
      return new Place(Kind.SPARK, new ArrayList<>(), new StageMetrics());
    }

    /** For a plan that runs on its own: a subquery, or one that fills a cache. */
    static Place apart(List<Integer> siblings) {
      return new Place(null, siblings, new StageMetrics());
    }
  }

  /**
   * Adds a transition if the engine changes here, and returns the place below it.
   *
   * @param name that of the plan's own transition. A plan that has not run may have none yet
   */
  Place connect(Place place, Kind producer, @Nullable String name) {
    if (place.consumer() == null || place.consumer() == producer) {
      return place;
    }
    boolean toRows = place.consumer() == Kind.SPARK;
    String usual = toRows ? "ColumnarToRow" : "HalleyRowToArrow";
    Node node =
        add(
            place,
            toRows ? Kind.TO_ROWS : Kind.TO_ARROW,
            name == null ? usual : name,
            "",
            List.of(),
            List.of());
    return new Place(producer, node.children(), place.stage());
  }

  void reuse(Place place, int earlier) {
    add(place, Kind.REUSED, "Reused", "", List.of(), List.of()).children().add(earlier);
  }

  Node add(
      Place place,
      Kind kind,
      String name,
      String description,
      List<Reason> reasons,
      List<Dispatched> dispatched) {
    Node node =
        new Node(
            nodes.size() + 1,
            kind,
            name,
            description,
            new ArrayList<>(),
            new ArrayList<>(),
            reasons,
            List.of(),
            dispatched);
    nodes.add(node);
    place.siblings().add(node.id());
    return node;
  }

  /** Notes an operator's stage, and returns it. */
  StageMetrics locate(Node operator, Place place, boolean isExchange, StageMetrics.Source metrics) {
    // An exchange does its work in the stage below it, but has metrics in both.
    StageMetrics stage = isExchange ? new StageMetrics() : place.stage();
    stage.add(metrics, isExchange ? "shuffle records written" : "");
    place.stage().add(metrics, "records read");
    stages.put(operator.id(), stage);
    return stage;
  }

  List<Node> nodes() {
    return Blame.assign(nodes);
  }

  /** A stage's only trace of the operators that it ran is the metrics that it updated. */
  List<Integer> operatorsThatUpdate(Set<Long> metrics) {
    return stages.entrySet().stream()
        .filter(operator -> !Collections.disjoint(operator.getValue().ids(), metrics))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }
}
