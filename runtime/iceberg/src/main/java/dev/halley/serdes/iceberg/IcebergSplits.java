package dev.halley.serdes.iceberg;

import dev.halley.annotations.Reads;
import dev.halley.exec.Scala;
import dev.halley.exec.scan.Split;
import dev.halley.exec.scan.SplitSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.DataSourceRDDPartition;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The splits of the partitions that Spark would read, after its runtime filters and grouping. */
final class IcebergSplits implements SplitSource {
  private final BatchScanExec scan;

  @Reads({"scan", "runtimeFilters", "ordering", "table", "spjParams"})
  IcebergSplits(BatchScanExec scan) {
    this.scan = scan;
  }

  /** Iceberg's figures from planning, without the two that its readers count. */
  @Override
  public Map<String, SQLMetric> metrics() {
    Map<String, SQLMetric> metrics =
        new HashMap<>(CollectionConverters.asJava(scan.customMetrics()));
    metrics.keySet().removeAll(List.of("numSplits", "numDeletes"));
    return metrics;
  }

  @Override
  public RDD<Split> splits() {
    return new Splits(scan.inputRDD());
  }

  private static final class Splits extends RDD<Split> {
    private static final long serialVersionUID = 1;

    private final transient RDD<InternalRow> rows;

    Splits(RDD<InternalRow> rows) {
      super(rows.context(), Scala.seq(List.<Dependency<?>>of()), Scala.tag(Split.class));
      this.rows = rows;
    }

    @Override
    public Partition[] getPartitions() {
      return rows.partitions();
    }

    @Override
    public Seq<String> getPreferredLocations(Partition partition) {
      return rows.preferredLocations(partition);
    }

    @Override
    public Iterator<Split> compute(Partition partition, TaskContext context) {
      // A scan of nothing may have one partition of another class.
      return partition instanceof DataSourceRDDPartition inputs
          ? inputs
              .inputPartitions()
              .iterator()
              .flatMap(input -> new Tasks(Hidden.Partition.of(input)).splits())
          : Scala.seq(List.<Split>of()).iterator();
    }
  }
}
