package dev.halley.exec;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import dev.halley.engine.Room;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Checksum;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.api.ShuffleMapOutputWriter;
import org.apache.spark.shuffle.checksum.ShuffleChecksumSupport;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.shuffle.sort.io.LocalDiskShuffleDataIO;
import org.apache.spark.shuffle.sort.io.LocalDiskShuffleMapOutputWriter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.storage.ShuffleBlockId;
import scala.Tuple2;

/**
 * Writes a map task's records straight into the file that Spark serves, if they are few enough to
 * wait on the heap. Spark's own writers make a file for each partition and copy them together, or
 * take a page of many megabytes to sort in.
 */
final class OnePassOutput implements ShuffleChecksumSupport {
  /** About what Spark lets a task fetch at a time, which its pool does not count either. */
  private static final long MOST_BYTES = 48 << 20;

  /** All tasks together hold at most one of this many parts of the heap. */
  private static final int PARTS_OF_HEAP = 32;

  private static final int RECORD_OVERHEAD = 128;

  private final SparkEnv env = SparkEnv.get();
  private final ShuffleDependency<?, ?, ?> dependency;
  private final Iterator<Tuple2<Integer, InternalRow>> unread;
  private final Queue<Tuple2<Integer, InternalRow>> held = new ArrayDeque<>();

  /** Reads as many of the records as may wait. */
  OnePassOutput(
      ShuffleDependency<?, ?, ?> dependency, Iterator<Tuple2<Integer, InternalRow>> records) {
    this.dependency = dependency;
    unread = records;
    long share = Runtime.getRuntime().maxMemory() / PARTS_OF_HEAP / Room.current().slots();
    long room = isStockShuffle() ? Math.min(MOST_BYTES, share) : 0;
    while (room > 0 && records.hasNext()) {
      Tuple2<Integer, InternalRow> record = records.next();
      held.add(record);
      room -= record._2().getBinary(0).length + RECORD_OVERHEAD;
    }
  }

  /** Whether the output is only a file on the local disk, which nobody pushes anywhere. */
  private boolean isStockShuffle() {
    String stock = LocalDiskShuffleDataIO.class.getName();
    return env.shuffleManager().getClass() == SortShuffleManager.class
        && env.conf().get("spark.shuffle.sort.io.plugin.class", stock).equals(stock)
        && !dependency.shuffleMergeAllowed();
  }

  boolean isPossible() {
    return isStockShuffle() && !unread.hasNext();
  }

  /** All the records, for Spark's writer. */
  Iterator<Object> giveUp() {
    return Iterators.concat(Iterables.consumingIterable(held).iterator(), unread);
  }

  void write(long mapId, TaskContext context, ShuffleWriteMetricsReporter metrics)
      throws IOException {
    long start = System.nanoTime();
    // The manager deletes only the files of tasks that have asked it for a writer.
    env.shuffleManager().getWriter(dependency.shuffleHandle(), mapId, context, metrics).stop(false);
    int partitions = dependency.partitioner().numPartitions();
    ShuffleMapOutputWriter file =
        new LocalDiskShuffleMapOutputWriter(
            dependency.shuffleId(),
            mapId,
            partitions,
            ((SortShuffleManager) env.shuffleManager()).shuffleBlockResolver(),
            env.conf());
    try {
      Checksum[] checksums = createPartitionChecksums(partitions, env.conf());
      for (Map.Entry<Integer, List<InternalRow>> each : byPartition().entrySet()) {
        int partition = each.getKey();
        OutputStream bytes = file.getPartitionWriter(partition).openStream();
        write(
            new ShuffleBlockId(dependency.shuffleId(), mapId, partition),
            each.getValue(),
            checksums.length > 0 ? new CheckedOutputStream(bytes, checksums[partition]) : bytes);
      }
      for (long length :
          file.commitAllPartitions(getChecksumValues(checksums)).getPartitionLengths()) {
        metrics.incBytesWritten(length);
      }
    } catch (IOException | RuntimeException e) {
      try {
        file.abort(e);
      } catch (IOException second) {
        e.addSuppressed(second);
      }
      throw e;
    }
    metrics.incRecordsWritten(held.size());
    metrics.incWriteTime(System.nanoTime() - start);
  }

  private void write(ShuffleBlockId id, List<InternalRow> rows, OutputStream bytes) {
    try (var stream =
        dependency
            .serializer()
            .newInstance()
            .serializeStream(env.serializerManager().wrapStream(id, bytes))) {
      rows.forEach(row -> stream.writeValue(row, Scala.<InternalRow>tag(InternalRow.class)));
    }
  }

  private Map<Integer, List<InternalRow>> byPartition() {
    Map<Integer, List<InternalRow>> all = new TreeMap<>();
    held.forEach(
        record -> all.computeIfAbsent(record._1(), id -> new ArrayList<>()).add(record._2()));
    return all;
  }
}
