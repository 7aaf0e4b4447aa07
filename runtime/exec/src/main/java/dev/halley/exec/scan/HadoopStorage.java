package dev.halley.exec.scan;

import com.google.protobuf.ByteString;
import dev.halley.proto.ScanRequest.Read;
import dev.halley.proto.UpcomingFile;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.functional.FutureIO;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.jspecify.annotations.Nullable;

/** Reads files through Hadoop's {@code FileSystem}, opened as Spark would open them. */
final class HadoopStorage implements Storage {
  /** How many of the task's next files are on their way while one is read. */
  private static final int AHEAD = 3;

  private static final Set<String> READING =
      Set.of("open", "openFile", "openFileWithOptions", "pathToFile", "getChecksumFile");

  private final HadoopSettings settings;
  private @Nullable Configuration configuration;
  private final boolean plainLocal;
  private final PartitionedFile[] files;
  private final Map<Integer, HadoopFile> opened = new HashMap<>();
  private final ExpectedReads expected = new ExpectedReads();
  private int position = -1;

  /** The last file whose tail the engine was shown. */
  private int shown = -1;

  HadoopStorage(HadoopSettings settings, boolean plainLocal, PartitionedFile[] files) {
    this.files = files;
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

  /** The files must be opened in their order. */
  @Override
  public OpenFile open(URI uri) throws IOException {
    if (configuration == null) {
      configuration = settings.configuration();
    }
    opened.remove(position);
    while (!files[++position].pathUri().equals(uri)) {
      IOUtils.closeStream(opened.remove(position));
    }
    HadoopFile file = opened.get(position);
    if (file == null) {
      file = new HadoopFile(files[position], configuration, expected);
      opened.put(position, file);
    }
    openAhead(configuration);
    return file;
  }

  private void openAhead(Configuration configuration) {
    for (int next = position + 1; next < Math.min(files.length, position + 1 + AHEAD); next++) {
      try {
        if (!opened.containsKey(next) && localPath(files[next].pathUri()).isEmpty()) {
          opened.put(next, new HadoopFile(files[next], configuration, expected));
        }
      } catch (IOException | RuntimeException e) {
        // The same error comes again in the file's turn, if the scan gets so far.
        return;
      }
    }
  }

  /** Takes what the engine will read of the file that it was shown last, and shows it the next. */
  Optional<UpcomingFile> expect(List<Read> reads) throws IOException {
    if (!reads.isEmpty()) {
      expected.add(Objects.requireNonNull(opened.get(shown)), reads);
    }
    for (int next = Math.max(position, shown + 1); opened.containsKey(next); next++) {
      HadoopFile file = opened.get(next);
      CompletableFuture<ByteBuffer> tail = file.tail().orElse(null);
      if (tail != null) {
        if (!hasArrived(tail, next == position ? tail : expected.first().orElse(null))) {
          break;
        }
        shown = next;
        return Optional.of(
            UpcomingFile.newBuilder()
                .setSize(file.size())
                .setStart(files[next].start())
                .setLength(files[next].length())
                .setTail(ByteString.copyFrom(tail.join()))
                .build());
      }
    }
    return Optional.empty();
  }

  /** Waits only as long as the scan must wait anyway, for the read that it needs. */
  private static boolean hasArrived(
      CompletableFuture<?> tail, @Nullable CompletableFuture<?> needed) throws IOException {
    if (needed != null) {
      FutureIO.awaitFuture(CompletableFuture.anyOf(tail, needed).handle((read, failure) -> true));
    }
    return tail.isDone() && !tail.isCompletedExceptionally();
  }

  /** Closes the files whose turn never came. */
  void close() {
    expected.clear();
    opened.remove(position);
    opened.values().forEach(IOUtils::closeStream);
  }
}
