package dev.halley.tests;

import dev.halley.exec.HalleyExec;
import dev.halley.exec.Scala;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;

/** Finds nodes in an executed plan, through its stages and subqueries. */
final class Plans {
  private Plans() {}

  static Stream<SparkPlan> nodes(SparkPlan plan) {
    Stream<SparkPlan> inner =
        Stream.concat(Scala.list(plan.children()).stream(), Scala.list(plan.subqueries()).stream());
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      inner = Stream.of(adaptive.executedPlan());
    } else if (plan instanceof QueryStageExec stage) {
      inner = Stream.of(stage.plan());
    }
    return Stream.concat(Stream.of(plan), inner.flatMap(Plans::nodes));
  }

  static <T> List<T> all(SparkPlan plan, Class<T> type) {
    return nodes(plan).filter(type::isInstance).map(type::cast).toList();
  }

  /** The Halley nodes that stand for operators of this class. */
  static List<SparkPlan> halley(SparkPlan plan, Class<?> type) {
    return nodes(plan)
        .filter(node -> node instanceof HalleyExec halley && type.isInstance(halley.sparkNode()))
        .toList();
  }
}
