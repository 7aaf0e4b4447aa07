package dev.halley.exec.scan;

import dev.halley.engine.TaskInput;
import dev.halley.exec.EngineMetrics;
import dev.halley.exec.HalleyNode;
import dev.halley.exec.HalleyOperatorExec;
import dev.halley.exec.Scala;
import dev.halley.proto.Metric;
import dev.halley.serde.Operator;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.TextBasedFileFormat;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Reads files in the engine, from the splits that a source makes of Spark's scan. */
public final class HalleyScanExec extends HalleyOperatorExec {
  private static final long serialVersionUID = 1;

  private final SplitSource.Factory factory;
  private transient @Nullable SplitSource source;

  public HalleyScanExec(SparkPlan scan, @Nullable Operator operator, SplitSource.Factory factory) {
    super(scan, operator);
    this.factory = factory;
  }

  @Override
  protected HalleyNode rewrap(SparkPlan scan, @Nullable Operator operator) {
    return new HalleyScanExec(scan, operator, factory);
  }

  @Override
  protected Map<String, SQLMetric> createMetrics() {
    SparkContext context = sparkContext();
    Map<String, SQLMetric> metrics = super.createMetrics();
    metrics.remove(EngineMetrics.nameOf(Metric.SPILLED_BYTES));
    metrics.putAll(source().metrics());
    metrics.put(
        EngineMetrics.nameOf(Metric.BYTES_READ),
        SQLMetrics.createSizeMetric(context, "bytes read by the engine", -1));
    Map.of(
            Metric.ROW_GROUPS_READ, "row groups read",
            Metric.ROW_GROUPS_PRUNED, "row groups skipped",
            Metric.FILES_READ_BY_SPARK, "file splits read by Spark")
        .forEach(
            (metric, label) -> {
              if (metric == Metric.FILES_READ_BY_SPARK || !readsLines()) {
                metrics.put(EngineMetrics.nameOf(metric), SQLMetrics.createMetric(context, label));
              }
            });
    return metrics;
  }

  @Override
  protected RDD<TaskInput> leafInput() {
    List<DataType> output = Scala.outputTypes(this);
    return Scala.mapPartitions(
        source().splits(),
        TaskInput.class,
        splits -> List.<TaskInput>of(new ScanInput(splits, output, TaskContext.get())).iterator());
  }

  /** Whether the files are CSV or JSON, of which Spark's own scan gives rows. */
  public boolean readsLines() {
    return sparkNode() instanceof FileSourceScanExec scan
        && scan.relation().fileFormat() instanceof TextBasedFileFormat;
  }

  private synchronized SplitSource source() {
    if (source == null) {
      source = factory.of(sparkNode());
    }
    return source;
  }
}
