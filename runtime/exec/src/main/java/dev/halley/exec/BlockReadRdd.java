package dev.halley.exec;

import dev.halley.engine.Blocks;
import java.io.IOException;
import java.util.NoSuchElementException;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.CoalescedMapperPartitionSpec;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.PartialMapperPartitionSpec;
import org.apache.spark.sql.execution.PartialReducerPartitionSpec;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.ShuffledRowRDD;
import org.apache.spark.sql.execution.ShuffledRowRDDPartition;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLShuffleReadMetricsReporter;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.collection.immutable.Map;

/**
 * Reads a shuffle's blocks, and fails unless it has read them all.
 *
 * <p>A file that is cut between two blocks, or before a partition, reads like one that ends there.
 * So the ends that {@link BlockWriteProcessor} wrote are held against the outputs that the driver
 * knows of.
 */
final class BlockReadRdd extends ShuffledRowRDD {
  private static final long serialVersionUID = 1;

  private final Map<String, SQLMetric> metrics;

  BlockReadRdd(
      ShuffleDependency<Object, InternalRow, InternalRow> dependency,
      Map<String, SQLMetric> metrics,
      ShufflePartitionSpec[] partitions) {
    super(dependency, metrics, partitions);
    this.metrics = metrics;
  }

  BlockReadRdd(
      ShuffleDependency<Object, InternalRow, InternalRow> dependency,
      Map<String, SQLMetric> metrics) {
    super(dependency, metrics);
    this.metrics = metrics;
  }

  @Override
  public Iterator<InternalRow> compute(Partition split, TaskContext context) {
    Iterator<InternalRow> records = super.compute(split, context);
    // Another shuffle manager tracks the written blocks itself, and detects missing ones.
    int expected =
        SparkEnv.get().shuffleManager() instanceof SortShuffleManager
            ? outputsIn(((ShuffledRowRDDPartition) split).spec())
            : 0;
    ShuffleReadMetricsReporter inTask = context.taskMetrics().createTempShuffleReadMetrics();
    SQLMetric inPlan = metrics.apply(SQLShuffleReadMetricsReporter.RECORDS_READ());
    return new AbstractIterator<>() {
      private int ended;
      private @Nullable InternalRow ready;

      @Override
      public boolean hasNext() {
        while (ready == null && records.hasNext()) {
          InternalRow record = records.next();
          byte[] block = record.getBinary(0);
          boolean isEnd = block.length == 0;
          long rowsBeyondRecord = (isEnd ? 0 : Blocks.rowsOf(block)) - 1L;
          inTask.incRecordsRead(rowsBeyondRecord);
          BlockShuffle.correct(inPlan, rowsBeyondRecord);
          ended += isEnd ? 1 : 0;
          ready = isEnd ? null : record;
        }
        if (ready == null && ended < expected) {
          throw Scala.rethrow(
              new IOException(
                  "a file of shuffle %d is cut short: %d of this task's %d map outputs are whole"
                      .formatted(dependency().shuffleId(), ended, expected)));
        }
        return ready != null;
      }

      @Override
      public InternalRow next() {
        InternalRow record = hasNext() ? ready : null;
        if (record == null) {
          throw new NoSuchElementException();
        }
        ready = null;
        return record;
      }
    };
  }

  private int outputsIn(ShufflePartitionSpec spec) {
    if (spec instanceof CoalescedPartitionSpec all) {
      return outputs(0, Integer.MAX_VALUE, all.startReducerIndex(), all.endReducerIndex());
    } else if (spec instanceof PartialReducerPartitionSpec part) {
      return outputs(
          part.startMapIndex(), part.endMapIndex(), part.reducerIndex(), part.reducerIndex() + 1);
    } else if (spec instanceof PartialMapperPartitionSpec local) {
      return outputs(
          local.mapIndex(),
          local.mapIndex() + 1,
          local.startReducerIndex(),
          local.endReducerIndex());
    }
    CoalescedMapperPartitionSpec maps = (CoalescedMapperPartitionSpec) spec;
    return outputs(maps.startMapIndex(), maps.endMapIndex(), 0, maps.numReducers());
  }

  /** How many pairs of a map task and a partition have rows. */
  private int outputs(int firstMap, int mapEnd, int firstPartition, int partitionEnd) {
    int outputs = 0;
    var byExecutor =
        SparkEnv.get()
            .mapOutputTracker()
            .getMapSizesByExecutorId(
                dependency().shuffleId(), firstMap, mapEnd, firstPartition, partitionEnd);
    while (byExecutor.hasNext()) {
      outputs += byExecutor.next()._2().size();
    }
    return outputs;
  }
}
