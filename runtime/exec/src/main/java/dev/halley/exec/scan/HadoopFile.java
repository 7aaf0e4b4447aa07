package dev.halley.exec.scan;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.util.functional.FutureIO;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.ParquetFileRange;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.jspecify.annotations.Nullable;

/** One open file of a Hadoop file system, in which every call may be a slow request. */
final class HadoopFile implements Storage.OpenFile {
  private static final ByteBufferAllocator HEAP = new HeapByteBufferAllocator();

  /** The engine first asks for all of a file up to this size, and for the tail of a larger one. */
  private static final long SMALL_FILE = 1 << 20;

  private static final long TAIL = 256 << 10;

  private final SeekableInputStream stream;
  private final long size;
  private final boolean isVectored;
  private @Nullable ParquetFileRange tail;

  /**
   * The listed size saves an object store one request. A file whose size has changed since has no
   * footer there, and so goes to Spark's reader.
   */
  HadoopFile(PartitionedFile listed, Configuration configuration) throws IOException {
    HadoopInputFile file =
        listed.fileSize() == 0
            ? HadoopInputFile.fromPath(listed.toPath(), configuration)
            : HadoopInputFile.fromStatus(
                new FileStatus(
                    listed.fileSize(), false, 0, 0, listed.modificationTime(), listed.toPath()),
                configuration);
    stream = file.newStream();
    size = file.getLength();
    isVectored =
        configuration.getBoolean(
                ParquetInputFormat.HADOOP_VECTORED_IO_ENABLED,
                ParquetInputFormat.HADOOP_VECTORED_IO_DEFAULT)
            && stream.readVectoredAvailable(HEAP);
  }

  /** Starts the engine's first read, which an object store's client runs in the background. */
  void requestTail() throws IOException {
    if (isVectored && size > 0) {
      long length = size <= SMALL_FILE ? size : TAIL;
      var range = new ParquetFileRange(size - length, (int) length);
      stream.readVectored(List.of(range), HEAP);
      tail = range;
    }
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void read(long[] positions, ByteBuffer[] targets) throws IOException {
    List<ParquetFileRange> ranges =
        IntStream.range(0, positions.length)
            .mapToObj(i -> new ParquetFileRange(positions[i], targets[i].remaining()))
            .toList();
    if (tail != null
        && ranges.size() == 1
        && tail.getOffset() == positions[0]
        && tail.getLength() == targets[0].remaining()) {
      ranges = List.of(tail);
      tail = null;
    } else if (isVectored && ranges.size() > 1) {
      stream.readVectored(ranges, HEAP);
    } else {
      readInTurn(positions, targets);
      return;
    }
    // Other threads may still be writing after a failure, so they got buffers of their own.
    for (int i = 0; i < targets.length; i++) {
      targets[i].put(FutureIO.awaitFuture(ranges.get(i).getDataReadFuture()));
    }
  }

  /** One call for each range, because an object store's client makes a request of each call. */
  private void readInTurn(long[] positions, ByteBuffer[] targets) throws IOException {
    for (int i = 0; i < positions.length; i++) {
      byte[] bytes = new byte[targets[i].remaining()];
      stream.seek(positions[i]);
      stream.readFully(bytes);
      targets[i].put(bytes);
    }
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
