package dev.halley.exec.scan;

import java.io.Serializable;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;

/** Turns one of Spark's scans into splits. This is all that the engine knows of a table format. */
public interface SplitSource {
  /** Makes the source, once the scan is final: Spark may still replace its subqueries. */
  interface Factory extends Serializable {
    SplitSource of(SparkPlan scan);
  }

  /** The splits, in the scan's own partitions. The scan's subqueries have finished. */
  RDD<Split> splits();

  /** Metrics that the source keeps itself, such as the number of files. */
  default Map<String, SQLMetric> metrics() {
    return Map.of();
  }
}
