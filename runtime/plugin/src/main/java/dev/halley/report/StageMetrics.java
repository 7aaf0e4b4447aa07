package dev.halley.report;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkPlanInfo;

/**
 * The SQL metrics that the tasks of one stage update. They are read only when asked for, because
 * every query waits for its EXPLAIN text, which needs none.
 */
final class StageMetrics {
  /** Lists one node's metrics, by title and id. */
  interface Source {
    void forEach(ObjLongConsumer<String> metric);

    static Source of(SparkPlan plan) {
      return each ->
          Scala.list(plan.metrics().values().toSeq())
              .forEach(metric -> each.accept(metric.name().getOrElse(() -> ""), metric.id()));
    }

    static Source of(SparkPlanInfo plan) {
      return each ->
          Scala.list(plan.metrics())
              .forEach(metric -> each.accept(metric.name(), metric.accumulatorId()));
    }
  }

  private record Unread(Source source, String prefix) {}

  private final List<Unread> unread = new ArrayList<>();
  private final Set<Long> ids = new HashSet<>();

  /** Adds those of a node's metrics whose titles have a prefix. */
  void add(Source source, String prefix) {
    unread.add(new Unread(source, prefix));
  }

  Set<Long> ids() {
    for (Unread each : unread) {
      each.source.forEach(
          (title, id) -> {
            if (title.startsWith(each.prefix)) {
              ids.add(id);
            }
          });
    }
    unread.clear();
    return ids;
  }
}
