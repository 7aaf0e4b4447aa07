package dev.halley.exec;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.halley.version.SparkApi;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLShuffleWriteMetricsReporter;
import org.apache.spark.storage.BlockManagerId;
import scala.Product2;
import scala.Tuple2;
import scala.collection.immutable.Map;

/**
 * Writes one task's blocks, and reports them as the rows that Spark would have written.
 *
 * <p>Each partition that has rows ends with an empty record, which {@link BlockReadRdd} counts.
 */
final class BlockWriteProcessor extends ShuffleWriteProcessor {
  private static final long serialVersionUID = 1;

  private final Map<String, SQLMetric> metrics;

  BlockWriteProcessor(Map<String, SQLMetric> metrics) {
    this.metrics = metrics;
  }

  @Override
  public ShuffleWriteMetricsReporter createMetricsReporter(TaskContext context) {
    return new SQLShuffleWriteMetricsReporter(context.taskMetrics().shuffleWriteMetrics(), metrics);
  }

  @Override
  public MapStatus write(
      scala.collection.Iterator<Object> blocks,
      ShuffleDependency<?, ?, ?> dependency,
      long mapId,
      int mapIndex,
      TaskContext context) {
    Records records = new Records(asJava(blocks), dependency.partitioner().numPartitions());
    OnePassOutput output = new OnePassOutput(dependency, records);
    BlockManagerId location = SparkEnv.get().blockManager().shuffleServerId();
    if (output.isPossible()) {
      try {
        output.write(mapId, context, createMetricsReporter(context));
      } catch (IOException e) {
        throw Scala.rethrow(e);
      }
    } else {
      location =
          super.write(asScala(output.giveUp()), dependency, mapId, mapIndex, context).location();
    }
    context.taskMetrics().shuffleWriteMetrics().incRecordsWritten(records.rowsBeyondRecords);
    BlockShuffle.correct(
        metrics.apply(SQLShuffleWriteMetricsReporter.SHUFFLE_RECORDS_WRITTEN()),
        records.rowsBeyondRecords);
    // Readers take these sizes as estimates, and find the blocks by the shuffle's own index.
    return SparkApi.running().mapStatus(location, mapId, records.sizes.bytes(), records.checksum);
  }

  private static final class Records implements Iterator<Tuple2<Integer, InternalRow>> {
    private static final byte[] END = {};

    private final Iterator<?> blocks;
    private final SparkShuffleSizes sizes;
    private long rowsBeyondRecords;

    /** A sum over the rows, so it is the same however they fall into blocks. */
    private long checksum;

    /** The first partition whose end mark may not have been written yet. */
    private int unended;

    Records(Iterator<?> blocks, int partitions) {
      this.blocks = blocks;
      this.sizes = new SparkShuffleSizes(partitions);
    }

    @Override
    public boolean hasNext() {
      if (blocks.hasNext()) {
        return true;
      }
      long[] bytes = sizes.bytes();
      while (unended < bytes.length && bytes[unended] == 0) {
        unended++;
      }
      return unended < bytes.length;
    }

    @Override
    public Tuple2<Integer, InternalRow> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      rowsBeyondRecords--;
      if (!blocks.hasNext()) {
        return new Tuple2<>(unended++, BlockSerializer.wrap(END));
      }
      Block block = (Block) ((Product2<?, ?>) blocks.next())._2();
      rowsBeyondRecords += block.rows();
      sizes.add(block);
      checksum += block.checksum() * (2L * block.partition() + 1);
      return new Tuple2<>(block.partition(), BlockSerializer.wrap(block.bytes()));
    }
  }
}
