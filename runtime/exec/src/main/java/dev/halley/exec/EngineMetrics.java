package dev.halley.exec;

import dev.halley.proto.Metric;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Ties the engine's counters to Spark's SQL metrics, by name. */
public final class EngineMetrics {
  public static final String ROWS = "numOutputRows";
  static final String TIME = "nativeTime";
  private static final String SPILL = "spillSize";

  /** What Spark's UI and event log call three times, which reports read by these names. */
  public static final String ENGINE_TITLE = "time in the engine";

  public static final String CONVERSION_TITLE = "time converting to Arrow";

  /** The function's name follows. It is a part of the time in the engine. */
  public static final String DISPATCH_TITLE = "time in Spark's code for ";

  private static final Map<Metric, String> NAMES =
      Map.of(
          Metric.OUTPUT_ROWS, ROWS,
          Metric.NANOSECONDS, TIME,
          Metric.SPILLED_BYTES, SPILL,
          Metric.BYTES_READ, "bytesRead",
          Metric.ROW_GROUPS_READ, "rowGroupsRead",
          Metric.ROW_GROUPS_PRUNED, "rowGroupsPruned",
          Metric.FILES_READ_BY_SPARK, "filesReadBySpark");

  private EngineMetrics() {}

  /** The key in a node's metrics under which it receives a counter. */
  public static String nameOf(Metric metric) {
    return NAMES.getOrDefault(metric, metric.name());
  }

  /** Rows, time and spill, which every node reports. */
  static Map<String, SQLMetric> common(SparkContext context) {
    return Map.of(
        ROWS, SQLMetrics.createMetric(context, "number of output rows"),
        TIME, SQLMetrics.createNanoTimingMetric(context, ENGINE_TITLE, -1),
        SPILL, SQLMetrics.createSizeMetric(context, "spill size", -1));
  }

  /** A time for each function that the node dispatches. */
  static Map<String, SQLMetric> dispatchTimes(SparkPlan node) {
    Map<String, SQLMetric> times = new HashMap<>();
    for (PlanTags.Dispatched each : PlanTags.dispatched(node)) {
      times.computeIfAbsent(
          DISPATCH_TITLE + each.function(),
          title -> SQLMetrics.createNanoTimingMetric(node.sparkContext(), title, -1));
    }
    return times;
  }

  /** Null for a kernel that hands Spark's code only its odd rows. */
  static @Nullable SQLMetric dispatchTime(SparkPlan node, String function) {
    return node.metrics().getOrElse(DISPATCH_TITLE + function, () -> null);
  }

  /** Counts the output rows of a node that runs no engine plan. */
  public static RDD<ColumnarBatch> countingRows(RDD<ColumnarBatch> output, SparkPlan node) {
    SQLMetric rows = node.longMetric(ROWS);
    return Scala.mapPartitions(
        output,
        ColumnarBatch.class,
        batches ->
            Scala.mapEach(
                batches,
                batch -> {
                  rows.add(batch.numRows());
                  return batch;
                }));
  }

  /** The metrics of {@code node} that the engine feeds. */
  static Map<Metric, SQLMetric> of(SparkPlan node, boolean countRows) {
    Map<Metric, SQLMetric> fed = new EnumMap<>(Metric.class);
    NAMES.forEach(
        (metric, name) -> {
          if (node.metrics().contains(name) && (countRows || metric != Metric.OUTPUT_ROWS)) {
            fed.put(metric, node.longMetric(name));
          }
        });
    return fed;
  }
}
