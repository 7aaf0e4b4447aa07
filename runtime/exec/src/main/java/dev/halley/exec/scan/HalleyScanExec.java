package dev.halley.exec.scan;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.halley.engine.TaskInput;
import dev.halley.exec.EngineMetrics;
import dev.halley.exec.HalleyNode;
import dev.halley.exec.HalleyOperatorExec;
import dev.halley.proto.Metric;
import dev.halley.serde.Operator;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.jspecify.annotations.Nullable;

/** Reads Parquet in the engine, from the files and splits that Spark's own scan would read. */
public final class HalleyScanExec extends HalleyOperatorExec {
  private static final long serialVersionUID = 1;

  private transient @Nullable Listing listing;

  public HalleyScanExec(SparkPlan scan, @Nullable Operator operator) {
    super(scan, operator);
  }

  @Override
  protected HalleyNode rewrap(SparkPlan scan, @Nullable Operator operator) {
    return new HalleyScanExec(scan, operator);
  }

  @Override
  protected Map<String, SQLMetric> createMetrics() {
    SparkContext context = sparkContext();
    Map<String, SQLMetric> metrics = super.createMetrics();
    metrics.remove(EngineMetrics.nameOf(Metric.SPILLED_BYTES));
    metrics.putAll(asJava(listing().metrics()));
    metrics.put(
        EngineMetrics.nameOf(Metric.BYTES_READ),
        SQLMetrics.createSizeMetric(context, "bytes read by the engine", -1));
    Map.of(
            Metric.ROW_GROUPS_READ, "row groups read",
            Metric.ROW_GROUPS_PRUNED, "row groups skipped",
            Metric.FILES_READ_BY_SPARK, "file splits read by Spark")
        .forEach(
            (metric, label) ->
                metrics.put(EngineMetrics.nameOf(metric), SQLMetrics.createMetric(context, label)));
    return metrics;
  }

  @Override
  protected RDD<TaskInput> leafInput() {
    return listing().splits();
  }

  private synchronized Listing listing() {
    if (listing == null) {
      listing = new Listing((FileSourceScanExec) sparkNode());
    }
    return listing;
  }
}
