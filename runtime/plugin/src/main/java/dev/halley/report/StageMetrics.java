package dev.halley.report;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * The SQL metrics that the tasks of one stage update. They are read only when asked for, because
 * every query waits for its EXPLAIN text, which needs none.
 */
final class StageMetrics {
  private record Source(SparkPlan plan, String prefix) {}

  private final List<Source> unread = new ArrayList<>();
  private final Set<Long> ids = new HashSet<>();

  /** Adds those of a node's metrics whose names have a prefix. */
  void add(SparkPlan plan, String prefix) {
    unread.add(new Source(plan, prefix));
  }

  Set<Long> ids() {
    for (Source source : unread) {
      for (var metric : Scala.list(source.plan().metrics().toSeq())) {
        if (metric._1().startsWith(source.prefix())) {
          ids.add(metric._2().id());
        }
      }
    }
    unread.clear();
    return ids;
  }
}
