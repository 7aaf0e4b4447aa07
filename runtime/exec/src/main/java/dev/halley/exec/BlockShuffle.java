package dev.halley.exec;

import dev.halley.proto.BlockWriter;
import dev.halley.proto.PlanNode;
import dev.halley.version.SparkApi;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.PartitionIdPassthrough;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLShuffleReadMetricsReporter;
import org.apache.spark.sql.execution.metric.SQLShuffleWriteMetricsReporter;
import scala.Product2;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** Sends blocks through Spark's stock shuffle, which compresses, spills and encrypts them. */
final class BlockShuffle {
  /** The step that makes blocks for one partition. */
  static final PlanNode SINGLE =
      PlanNode.newBuilder()
          .setBlockWriter(
              BlockWriter.newBuilder()
                  .setPartitions(1)
                  .setSingle(BlockWriter.Single.getDefaultInstance()))
          .build();

  private BlockShuffle() {}

  /** The metrics of a node that shuffles. */
  static Map<String, SQLMetric> metrics(SparkContext context) {
    Map<String, SQLMetric> metrics = new HashMap<>(EngineMetrics.common(context));
    metrics.putAll(
        CollectionConverters.asJava(
            SQLShuffleReadMetricsReporter.createShuffleReadMetrics(context)));
    metrics.putAll(
        CollectionConverters.asJava(
            SQLShuffleWriteMetricsReporter.createShuffleWriteMetrics(context)));
    return metrics;
  }

  /**
   * Turns Spark's count of records into one of rows. A SQL metric refuses to add a negative number.
   */
  static void correct(SQLMetric records, long rowsBeyondRecords) {
    records.set(records.value() + rowsBeyondRecords);
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The write processor turns each block into a row.
  static ShuffleDependency<Object, InternalRow, InternalRow> dependency(
      RDD<Block> blocks, int partitions, boolean orderSensitive, SparkPlan owner) {
    RDD records =
        Scala.mapPartitions(
            blocks,
            Product2.class,
            orderSensitive,
            each -> Scala.mapEach(each, block -> new Tuple2<>(block.partition(), block)));
    var shuffle =
        new SparkApi.Shuffle(
            records,
            new PartitionIdPassthrough(partitions),
            new BlockSerializer(),
            new BlockWriteProcessor(owner.metrics()));
    return SparkApi.running().dependency(shuffle, owner.conf());
  }

  /**
   * Brings the rows of {@code owner}'s child, as far as {@code pipeline} took them, to one task.
   */
  static Pipeline gather(Pipeline pipeline, HalleyNode owner) {
    if (pipeline.partitions() == 1) {
      return pipeline;
    }
    PlanNode.Builder writer = SINGLE.toBuilder();
    writer.getBlockWriterBuilder().setChecksums(SparkApi.running().checksumsShuffles(owner.conf()));
    RDD<Block> blocks =
        pipeline.then(owner, owner.operator(), List.of(writer.build()), false).blocks();
    var dependency = dependency(blocks, 1, false, owner);
    return Pipeline.reading(new BlockReadRdd(dependency, owner.metrics()), owner.children().head());
  }
}
