package dev.halley.testkit.probe;

import static java.util.stream.Collectors.joining;

import dev.halley.planner.Registry;
import dev.halley.planner.Routed.Place;
import dev.halley.serde.FunctionSerde;
import dev.halley.testkit.fuzz.ExampleQueries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;

/** The support page's rows by SQL name. They sum up the rows of each function's expressions. */
final class FunctionIndex {
  /**
   * Where an expression can run.
   *
   * @param byType the best route of each of its types
   * @param byCall the routes that its conditions add
   */
  record Reach(Set<Place> byType, Set<Place> byCall) {}

  private FunctionIndex() {}

  static List<List<String>> rows(Function<FunctionSerde<?>, Reach> reach) {
    Map<List<String>, List<String>> alike = new LinkedHashMap<>();
    calls()
        .forEach(
            (name, calls) -> {
              String planned =
                  calls.stream()
                      .flatMap(List::stream)
                      .map(FunctionSerde::getClassName)
                      .distinct()
                      .sorted()
                      .collect(joining(", "));
              String runs =
                  runs(calls.stream().map(call -> call.stream().map(reach).toList()).toList());
              alike
                  .computeIfAbsent(List.of(runs, planned), unused -> new ArrayList<>())
                  .add("`" + name + "`");
            });
    return alike.entrySet().stream()
        .map(
            row ->
                List.of(
                    String.join(", ", row.getValue()), row.getKey().get(0), row.getKey().get(1)))
        .toList();
  }

  /** The serdes of each call in the examples, by the function's name. */
  private static Map<String, List<List<FunctionSerde<?>>>> calls() {
    Map<String, List<List<FunctionSerde<?>>>> calls = new TreeMap<>();
    for (Map.Entry<String, String> example : ExampleQueries.all()) {
      for (var nodes :
          FunctionNodes.of(SparkSession.active(), example.getKey(), example.getValue())) {
        List<FunctionSerde<?>> serdes = new ArrayList<>();
        nodes.forEach(node -> Registry.get().function(node).ifPresent(serdes::add));
        if (!serdes.isEmpty()) {
          calls.computeIfAbsent(example.getKey(), unused -> new ArrayList<>()).add(serdes);
        }
      }
    }
    return calls;
  }

  /** A call is as good as the worst of its expressions, and a function as its best call. */
  private static String runs(List<List<Reach>> calls) {
    Set<Place> byType = EnumSet.noneOf(Place.class);
    Set<Place> byCall = EnumSet.noneOf(Place.class);
    Set<Place> ofCalls = EnumSet.noneOf(Place.class);
    for (List<Reach> call : calls) {
      ofCalls.add(
          Collections.max(call.stream().map(each -> Collections.min(each.byType())).toList()));
      call.forEach(each -> byType.addAll(each.byType()));
      call.forEach(each -> byCall.addAll(each.byCall()));
    }
    Place best = Collections.min(ofCalls);
    List<String> parts = new ArrayList<>(List.of(name(best)));
    for (Place worse : Place.values()) {
      if (worse.compareTo(best) > 0 && (byType.contains(worse) || byCall.contains(worse))) {
        String some =
            !byCall.contains(worse)
                ? "types"
                : byType.contains(worse) ? "types and calls" : "calls";
        parts.add(name(worse) + " for some " + some);
      }
    }
    return String.join("; ", parts);
  }

  static String name(Place place) {
    return switch (place) {
      case NATIVE -> "native";
      case DISPATCHED -> "dispatched";
      case SPARK -> "Spark";
    };
  }
}
