package dev.halley.testkit;

import dev.halley.exec.Scala;
import dev.halley.exec.scan.HalleyScanExec;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;

/** Reads the metrics of a query's native scans. */
public final class Scans {
  private Scans() {}

  public static long total(Outcome outcome, String metric) {
    List<SparkPlan> scans = in(outcome.plan()).toList();
    if (scans.isEmpty()) {
      throw new AssertionError("The plan has no native scan");
    }
    return scans.stream()
        .filter(scan -> scan.metrics().contains(metric))
        .mapToLong(scan -> scan.longMetric(metric).value())
        .sum();
  }

  public static long handedOver(Outcome outcome) {
    return total(outcome, "filesReadBySpark");
  }

  private static Stream<SparkPlan> in(SparkPlan plan) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return in(adaptive.executedPlan());
    } else if (plan instanceof QueryStageExec stage) {
      return in(stage.plan());
    } else if (plan instanceof HalleyScanExec) {
      return Stream.of(plan);
    }
    return Scala.list(plan.children()).stream().flatMap(Scans::in);
  }
}
