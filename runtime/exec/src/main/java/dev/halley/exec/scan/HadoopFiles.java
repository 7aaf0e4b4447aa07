package dev.halley.exec.scan;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.IOUtils;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Reads one file at a time through Hadoop's {@code FileSystem}, opened as Spark would open it. */
final class HadoopFiles implements AutoCloseable {
  private static final int BUFFER_BYTES = 256 << 10;
  private static final Set<String> READING =
      Set.of("open", "openFile", "openFileWithOptions", "pathToFile", "getChecksumFile");

  private final HadoopSettings settings;
  private @Nullable Configuration configuration;
  private @Nullable SeekableInputStream stream;
  private byte[] buffer = new byte[0];

  HadoopFiles(HadoopSettings settings) {
    this.settings = settings;
  }

  /** Whether {@code file:} paths are read as Hadoop's stock file system reads them. */
  static boolean isPlainLocal(Configuration configuration) {
    try {
      return FileSystem.get(FsConstants.LOCAL_FS_URI, configuration)
              instanceof LocalFileSystem local
          && readsLike(local.getClass(), LocalFileSystem.class)
          && readsLike(local.getRawFileSystem().getClass(), RawLocalFileSystem.class);
    } catch (IOException e) {
      return false;
    }
  }

  /** Hive, for one, installs a subclass that changes only how files are renamed. */
  private static boolean readsLike(@Nullable Class<?> type, Class<?> stock) {
    return type == stock
        || (type != null
            && Arrays.stream(type.getDeclaredMethods())
                .noneMatch(method -> READING.contains(method.getName()))
            && readsLike(type.getSuperclass(), stock));
  }

  /** Returns the file's size. */
  long open(Path path) throws IOException {
    if (configuration == null) {
      configuration = settings.configuration();
      buffer = new byte[BUFFER_BYTES];
    }
    HadoopInputFile file = HadoopInputFile.fromPath(path, configuration);
    stream = file.newStream();
    return file.getLength();
  }

  void read(long position, ByteBuffer target) throws IOException {
    SeekableInputStream open = Objects.requireNonNull(stream);
    open.seek(position);
    while (target.hasRemaining()) {
      int length = Math.min(target.remaining(), buffer.length);
      open.readFully(buffer, 0, length);
      target.put(buffer, 0, length);
    }
  }

  /** Closes the open file, if there is one. */
  @Override
  public void close() {
    IOUtils.closeStream(stream);
    stream = null;
  }
}
