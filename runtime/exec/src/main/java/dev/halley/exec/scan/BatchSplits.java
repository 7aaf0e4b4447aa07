package dev.halley.exec.scan;

import dev.halley.annotations.Reads;
import dev.halley.exec.Scala;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.FileScanRDD;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetScan;

/** The source for Spark's second Parquet scan. Its files are read as those of the first are. */
public final class BatchSplits implements SplitSource {
  private final BatchScanExec exec;

  /** A scan of files claims no order and no partitioning. */
  @Reads({"scan", "ordering", "table", "spjParams", "keyGroupedPartitioning"})
  public BatchSplits(BatchScanExec exec) {
    this.exec = exec;
  }

  @Override
  public RDD<Split> splits() {
    ParquetScan scan = (ParquetScan) exec.scan();
    SparkSession session = scan.sparkSession();
    Configuration hadoop = new Configuration(scan.hadoopConf());
    var options = Scala.map(scan.options().asCaseSensitiveMap());
    SparkReader reader =
        SparkReader.of(
            session,
            scan.readDataSchema(),
            scan.readPartitionSchema(),
            Scala.seq(List.of(scan.pushedFilters())),
            Scala.seq(List.of()),
            options,
            hadoop);
    FileScanRDD files =
        new FileScanRDD(
            session,
            reader,
            Scala.seq(
                Scala.list(exec.inputPartitions()).stream()
                    .map(FilePartition.class::cast)
                    .toList()),
            exec.schema(),
            Scala.seq(List.of()),
            Scala.map(Map.of()),
            new FileSourceOptions(options));
    return new FileSplitRdd(
        files,
        scan.readPartitionSchema(),
        Scala.map(Map.of()),
        reader.hadoop(),
        HadoopStorage.isPlainLocal(hadoop),
        new ParquetReading(
            session, options, hadoop, ((SparkPlan) exec).output(), scan.dataFilters()),
        file -> Overlay.NONE,
        null);
  }
}
