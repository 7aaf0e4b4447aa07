package dev.halley.exec.scan;

import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.IOUtils;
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
  private int position = -1;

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
    do {
      position++;
    } while (!files[position].pathUri().equals(uri));
    HadoopFile early = opened.remove(position);
    HadoopFile file = early == null ? new HadoopFile(files[position], configuration) : early;
    openAhead(configuration);
    return file;
  }

  private void openAhead(Configuration configuration) {
    for (int next = position + 1; next < Math.min(files.length, position + 1 + AHEAD); next++) {
      try {
        if (!opened.containsKey(next) && localPath(files[next].pathUri()).isEmpty()) {
          HadoopFile file = new HadoopFile(files[next], configuration);
          opened.put(next, file);
          file.requestTail();
        }
      } catch (IOException | RuntimeException e) {
        // The same error comes again in the file's turn, if the scan gets so far.
        return;
      }
    }
  }

  /** Closes the files whose turn never came. */
  void close() {
    opened.values().forEach(IOUtils::closeStream);
  }
}
