package dev.halley.exec.scan;

import dev.halley.exec.Scala;
import dev.halley.proto.ScanRequest.Read;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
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
import org.apache.spark.util.ThreadUtils;
import org.jspecify.annotations.Nullable;

/**
 * One open file of a Hadoop file system, in which every call may be a slow request. Unless vectored
 * reads are off, it reads in the background, one call at a time.
 */
final class HadoopFile implements Storage.OpenFile {
  private static final ByteBufferAllocator HEAP = new HeapByteBufferAllocator();
  private static final Executor READERS = ThreadUtils.newDaemonCachedThreadPool("halley-read");

  /** As long as Spark's reader waits for a vectored read. */
  private static final long TIMEOUT_SECONDS = 300;

  /** The engine first asks for all of a file up to this size, and for the tail of a larger one. */
  private static final long SMALL_FILE = 1 << 20;

  private static final long TAIL = 256 << 10;

  private final ExpectedReads expected;
  private final SeekableInputStream stream;
  private final long size;
  private final boolean isVectored;
  private @Nullable CompletableFuture<List<ByteBuffer>> tail;
  private CompletableFuture<?> lastCall = CompletableFuture.completedFuture(true);

  /**
   * The listed size saves an object store one request. A file whose size has changed since has no
   * footer there, and so goes to Spark's reader.
   */
  HadoopFile(PartitionedFile listed, Configuration configuration, ExpectedReads expected)
      throws IOException {
    this.expected = expected;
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
    if (isVectored && size > 0) {
      tail = fetch(tailRange());
    }
  }

  private Read tailRange() {
    long length = size <= SMALL_FILE ? size : TAIL;
    return Read.newBuilder().addPositions(size - length).addLengths((int) length).build();
  }

  /** The tail, if it is on its way and is not the whole file. */
  Optional<CompletableFuture<ByteBuffer>> tail() {
    return Optional.ofNullable(size > SMALL_FILE ? tail : null)
        .map(read -> read.thenApply(buffers -> buffers.get(0).duplicate()));
  }

  CompletableFuture<List<ByteBuffer>> fetch(Read ranges) {
    var call = lastCall.thenApplyAsync(ended -> readNow(ranges), READERS);
    lastCall = call.handle((buffers, failure) -> true);
    return call;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void read(long[] positions, ByteBuffer[] targets) throws IOException {
    Read.Builder ranges = Read.newBuilder();
    for (int i = 0; i < positions.length; i++) {
      ranges.addPositions(positions[i]).addLengths(targets[i].remaining());
    }
    // Other threads may still be writing after a failure, so they get buffers of their own.
    List<ByteBuffer> buffers =
        isVectored ? FutureIO.awaitFuture(callFor(ranges.build())) : readNow(ranges.build());
    for (int i = 0; i < targets.length; i++) {
      targets[i].put(buffers.get(i));
    }
  }

  private CompletableFuture<List<ByteBuffer>> callFor(Read ranges) {
    var early = tail;
    tail = null;
    return early != null && ranges.equals(tailRange()) ? early : expected.take(this, ranges);
  }

  private List<ByteBuffer> readNow(Read read) {
    List<ParquetFileRange> ranges =
        IntStream.range(0, read.getPositionsCount())
            .mapToObj(i -> new ParquetFileRange(read.getPositions(i), read.getLengths(i)))
            .toList();
    List<ByteBuffer> buffers = new ArrayList<>();
    try {
      if (isVectored) {
        stream.readVectored(ranges, HEAP);
      }
      for (ParquetFileRange range : ranges) {
        buffers.add(
            isVectored
                ? FutureIO.awaitFuture(range.getDataReadFuture(), TIMEOUT_SECONDS, TimeUnit.SECONDS)
                : readAlone(range));
      }
    } catch (IOException | TimeoutException e) {
      throw Scala.rethrow(e);
    }
    return buffers;
  }

  /** In one call, because an object store's client makes a request of each call. */
  private ByteBuffer readAlone(ParquetFileRange range) throws IOException {
    byte[] bytes = new byte[range.getLength()];
    stream.seek(range.getOffset());
    stream.readFully(bytes);
    return ByteBuffer.wrap(bytes);
  }

  @Override
  public void close() throws IOException {
    expected.drop(this);
    stream.close();
  }
}
