package dev.halley.exec;

import dev.halley.proto.Metric;
import java.util.EnumMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Ties the engine's counters to Spark's SQL metrics, by name. */
public final class EngineMetrics {
  public static final String ROWS = "numOutputRows";
  static final String TIME = "nativeTime";
  private static final String SPILL = "spillSize";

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
        TIME, SQLMetrics.createNanoTimingMetric(context, "time in the engine", -1),
        SPILL, SQLMetrics.createSizeMetric(context, "spill size", -1));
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
