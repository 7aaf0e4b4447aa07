package dev.halley.exec.scan;

import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.functional.FutureIO;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.ParquetFileRange;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.jspecify.annotations.Nullable;

/** Reads files through Hadoop's {@code FileSystem}, opened as Spark would open them. */
final class HadoopStorage implements Storage {
  private static final int BUFFER_BYTES = 256 << 10;
  private static final ByteBufferAllocator HEAP = new HeapByteBufferAllocator();

  private static final Set<String> READING =
      Set.of("open", "openFile", "openFileWithOptions", "pathToFile", "getChecksumFile");

  private final HadoopSettings settings;
  private @Nullable Configuration configuration;
  private final boolean plainLocal;
  private final Map<URI, PartitionedFile> listed = new HashMap<>();
  private byte[] buffer = new byte[0];

  HadoopStorage(HadoopSettings settings, boolean plainLocal, PartitionedFile[] files) {
    for (PartitionedFile file : files) {
      listed.put(file.pathUri(), file);
    }
    this.plainLocal = plainLocal;
    this.settings = settings;
  }

  /** Whether {@code file:} paths are read as Hadoop's stock file system reads them. */
  static boolean isPlainLocal(Configuration configuration) {
    try {
      return isPlainLocal(FileSystem.get(FsConstants.LOCAL_FS_URI, configuration));
    } catch (IOException e) {
      return false;
    }
  }

  static boolean isPlainLocal(FileSystem files) {
    return files instanceof LocalFileSystem local
        && readsLike(local.getClass(), LocalFileSystem.class)
        && readsLike(local.getRawFileSystem().getClass(), RawLocalFileSystem.class);
  }

  /** Hive, for one, installs a subclass that changes only how files are renamed. */
  private static boolean readsLike(@Nullable Class<?> type, Class<?> stock) {
    return type == stock
        || (type != null
            && Arrays.stream(type.getDeclaredMethods())
                .noneMatch(method -> READING.contains(method.getName()))
            && readsLike(type.getSuperclass(), stock));
  }

  @Override
  public Optional<String> localPath(URI file) {
    return plainLocal && "file".equals(file.getScheme()) && file.getAuthority() == null
        ? Optional.of(file.getPath())
        : Optional.empty();
  }

  @Override
  public OpenFile open(URI uri) throws IOException {
    if (configuration == null) {
      configuration = settings.configuration();
      buffer = new byte[BUFFER_BYTES];
    }
    HadoopInputFile file = find(uri, configuration);
    return new Stream(
        file.newStream(),
        file.getLength(),
        configuration.getBoolean(
            ParquetInputFormat.HADOOP_VECTORED_IO_ENABLED,
            ParquetInputFormat.HADOOP_VECTORED_IO_DEFAULT));
  }

  /**
   * The listed size saves an object store one request. A file whose size has changed since has no
   * footer there, and so goes to Spark's reader.
   */
  private HadoopInputFile find(URI uri, Configuration configuration) throws IOException {
    PartitionedFile file = listed.get(uri);
    Path path = new Path(uri);
    return file == null || file.fileSize() == 0
        ? HadoopInputFile.fromPath(path, configuration)
        : HadoopInputFile.fromStatus(
            new FileStatus(file.fileSize(), false, 0, 0, file.modificationTime(), path),
            configuration);
  }

  private final class Stream implements OpenFile {
    private final SeekableInputStream stream;
    private final long size;
    private final boolean isVectored;

    Stream(SeekableInputStream stream, long size, boolean mayBeVectored) {
      this.stream = stream;
      this.size = size;
      this.isVectored = mayBeVectored && stream.readVectoredAvailable(HEAP);
    }

    @Override
    public long size() {
      return size;
    }

    @Override
    public void read(long[] positions, ByteBuffer[] targets) throws IOException {
      if (isVectored && positions.length > 1) {
        readTogether(positions, targets);
        return;
      }
      for (int i = 0; i < positions.length; i++) {
        stream.seek(positions[i]);
        while (targets[i].hasRemaining()) {
          int length = Math.min(targets[i].remaining(), buffer.length);
          stream.readFully(buffer, 0, length);
          targets[i].put(buffer, 0, length);
        }
      }
    }

    /** Other threads may still be writing after a failure, so they get buffers of their own. */
    private void readTogether(long[] positions, ByteBuffer[] targets) throws IOException {
      List<ParquetFileRange> ranges =
          IntStream.range(0, positions.length)
              .mapToObj(i -> new ParquetFileRange(positions[i], targets[i].remaining()))
              .toList();
      stream.readVectored(ranges, HEAP);
      for (int i = 0; i < targets.length; i++) {
        targets[i].put(FutureIO.awaitFuture(ranges.get(i).getDataReadFuture()));
      }
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }
}
