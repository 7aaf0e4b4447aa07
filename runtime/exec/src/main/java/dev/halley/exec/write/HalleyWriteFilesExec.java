package dev.halley.exec.write;

import dev.halley.exec.HalleyNode;
import dev.halley.exec.Scala;
import dev.halley.serde.Operator;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.WriteFilesExecBase;
import org.apache.spark.sql.execution.datasources.WriteFilesSpec;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/**
 * Runs Spark's write of Parquet files, which names, counts and commits them, with Halley's encoder.
 */
public final class HalleyWriteFilesExec extends HalleyNode implements WriteFilesExecBase {
  private static final long serialVersionUID = 1;

  public HalleyWriteFilesExec(SparkPlan write, @Nullable Operator operator) {
    super(write, operator);
  }

  @Override
  protected HalleyNode rewrap(SparkPlan write, @Nullable Operator operator) {
    return new HalleyWriteFilesExec(write, operator);
  }

  /** The command above has them all. */
  @Override
  protected Map<String, SQLMetric> createMetrics() {
    return Map.of();
  }

  @Override
  public boolean supportsColumnar() {
    return false;
  }

  @Override
  public SparkPlan child() {
    return children().head();
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan child) {
    return withNewChildrenInternal(Scala.seq(List.of(child)).toIndexedSeq());
  }

  @Override
  public RDD<WriterCommitMessage> doExecuteWrite(WriteFilesSpec spec) {
    WriteJobDescription job = spec.description();
    WriteJobDescription own =
        new WriteJobDescription(
            job.uuid(),
            job.serializableHadoopConf(),
            new ParquetWriters(job.outputWriterFactory()),
            job.allColumns(),
            job.dataColumns(),
            job.partitionColumns(),
            job.bucketSpec(),
            job.path(),
            job.customPartitionLocations(),
            job.maxRecordsPerFile(),
            job.timeZoneId(),
            job.statsTrackers());
    return sparkNode()
        .executeWrite(
            new WriteFilesSpec(own, spec.committer(), spec.concurrentOutputWriterSpecFunc()));
  }
}
