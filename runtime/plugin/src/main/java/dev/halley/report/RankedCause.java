package dev.halley.report;

import static dev.halley.report.ApplicationReport.seconds;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.halley.exec.PlanTags.Dispatched;
import dev.halley.report.QueryReport.Stage;
import dev.halley.serde.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One root cause or dispatched function, with its cost in each query that has it.
 *
 * @param isDispatched whether Spark's code runs only this function, and no whole operator
 * @param costs starting with the largest
 */
public record RankedCause(List<Reason> reasons, boolean isDispatched, List<Cost> costs) {
  private static final String NOT_TIMED = "not timed";

  /**
   * What a cause takes of one query's task time.
   *
   * @param millis the time in the dispatched function; or the time outside native operators, of the
   *     stages in which it keeps an operator on Spark. A stage with two causes counts for both
   * @param conversionMillis the part of that time which went into converting rows to Arrow
   * @param isTimed false if the operators did not run, or the log has no time for them
   */
  public record Cost(QueryReport query, long millis, long conversionMillis, boolean isTimed) {
    public String time() {
      return isTimed ? seconds(millis) : NOT_TIMED;
    }
  }

  private record Key(List<Reason> reasons, boolean isDispatched) {}

  /** The causes of these queries, starting with the costliest. */
  static List<RankedCause> in(List<QueryReport> queries) {
    Map<Key, List<Cost>> costs = new LinkedHashMap<>();
    for (QueryReport query : queries) {
      for (RootCause cause : query.plan().rootCauses()) {
        costs
            .computeIfAbsent(new Key(cause.reasons(), false), key -> new ArrayList<>())
            .add(costOf(query, cause));
      }
      dispatchers(query.plan())
          .forEach(
              (expression, operators) ->
                  costs
                      .computeIfAbsent(
                          new Key(expression.reasons(), true), key -> new ArrayList<>())
                      .add(costOf(query, expression, operators)));
    }
    costs.values().forEach(each -> each.sort(Comparator.comparingLong(Cost::millis).reversed()));
    return costs.entrySet().stream()
        .map(
            each ->
                new RankedCause(each.getKey().reasons, each.getKey().isDispatched, each.getValue()))
        .sorted(Comparator.comparingLong(RankedCause::taskMillis).reversed())
        .toList();
  }

  /** The ids of the operators in which each expression is dispatched. */
  private static Map<Dispatched, List<Integer>> dispatchers(Report plan) {
    return plan.nodes().stream()
        .flatMap(node -> node.dispatched().stream().map(each -> Map.entry(each, node.id())))
        .collect(
            groupingBy(
                Map.Entry::getKey, LinkedHashMap::new, mapping(Map.Entry::getValue, toList())));
  }

  private static Cost costOf(QueryReport query, RootCause cause) {
    List<Stage> stages =
        query.stages().stream()
            .filter(stage -> stage.operators().stream().anyMatch(cause::affects))
            .toList();
    return new Cost(
        query,
        stages.stream()
            .mapToLong(stage -> Math.max(0, stage.taskMillis() - stage.nativeMillis()))
            .sum(),
        stages.stream().mapToLong(Stage::conversionMillis).sum(),
        !stages.isEmpty());
  }

  private static Cost costOf(QueryReport query, Dispatched expression, List<Integer> operators) {
    List<Long> times =
        query.stages().stream()
            .filter(stage -> !Collections.disjoint(stage.operators(), operators))
            .flatMap(stage -> Stream.ofNullable(stage.dispatchMillis().get(expression.function())))
            .toList();
    return new Cost(query, times.stream().mapToLong(Long::longValue).sum(), 0, !times.isEmpty());
  }

  public long taskMillis() {
    return costs.stream().mapToLong(Cost::millis).sum();
  }

  /** A short name that stays the same when the ranking changes. */
  public String key() {
    return Integer.toHexString(
        Objects.hash(reasons.stream().map(Reason::message).toList(), isDispatched));
  }

  public String time() {
    return costs.stream().anyMatch(Cost::isTimed) ? seconds(taskMillis()) : NOT_TIMED;
  }

  /** What it costs, as a sentence without its full stop. */
  public String cost() {
    boolean isTimed = costs.stream().anyMatch(Cost::isTimed);
    if (isDispatched) {
      return "Spark's code evaluates it inside native operators"
          + (isTimed ? ", and took " + time() : "");
    }
    long converting = costs.stream().mapToLong(Cost::conversionMillis).sum();
    return !isTimed
        ? "It keeps operators on Spark"
        : "It keeps operators on Spark, in stages that spent %s outside native operators%s"
            .formatted(
                seconds(taskMillis()),
                converting < 10 ? "" : " (" + seconds(converting) + " of it converting rows)");
  }
}
