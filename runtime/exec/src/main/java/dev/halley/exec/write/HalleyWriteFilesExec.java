package dev.halley.exec.write;

import dev.halley.exec.HalleyNode;
import dev.halley.exec.Scala;
import dev.halley.serde.Operator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.WriteFilesExecBase;
import org.apache.spark.sql.execution.datasources.WriteFilesSpec;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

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

  /**
   * Spark copies the columns of each row that it sends to a partition or a bucket. So where rows
   * can be lent, it is shown only those that choose the file.
   */
  @Override
  public RDD<WriterCommitMessage> doExecuteWrite(WriteFilesSpec spec) {
    WriteJobDescription job = spec.description();
    boolean maySort = spec.concurrentOutputWriterSpecFunc().apply(child()).isDefined();
    if (maySort || !HalleyLendRowsExec.canLend(child())) {
      return write(sparkNode(), spec, job.allColumns(), job.dataColumns(), null);
    }
    List<Attribute> all = Scala.list(job.allColumns());
    List<Attribute> stored = Scala.list(job.dataColumns());
    List<Attribute> bucketed =
        stored.stream()
            .filter(
                column ->
                    job.bucketSpec()
                        .exists(by -> by.bucketIdExpression().references().contains(column)))
            .toList();
    List<Attribute> shown =
        Stream.concat(Scala.list(job.partitionColumns()).stream(), bucketed.stream()).toList();
    SparkPlan lender =
        new HalleyLendRowsExec(child(), positions(shown, all), positions(stored, all));
    return write(
        sparkNode().withNewChildren(Scala.seq(List.of(lender))),
        spec,
        Scala.seq(shown),
        Scala.seq(bucketed),
        DataTypeUtils.fromAttributes(job.dataColumns()));
  }

  private static List<Integer> positions(List<Attribute> columns, List<Attribute> all) {
    List<ExprId> ids = all.stream().map(Attribute::exprId).toList();
    return columns.stream().map(column -> ids.indexOf(column.exprId())).toList();
  }

  private static RDD<WriterCommitMessage> write(
      SparkPlan write,
      WriteFilesSpec spec,
      Seq<Attribute> all,
      Seq<Attribute> data,
      @Nullable StructType lent) {
    WriteJobDescription job = spec.description();
    WriteJobDescription own =
        new WriteJobDescription(
            job.uuid(),
            job.serializableHadoopConf(),
            new ParquetWriters(job.outputWriterFactory(), null, lent),
            all,
            data,
            job.partitionColumns(),
            job.bucketSpec(),
            job.path(),
            job.customPartitionLocations(),
            job.maxRecordsPerFile(),
            job.timeZoneId(),
            job.statsTrackers());
    return write.executeWrite(
        new WriteFilesSpec(own, spec.committer(), spec.concurrentOutputWriterSpecFunc()));
  }
}
