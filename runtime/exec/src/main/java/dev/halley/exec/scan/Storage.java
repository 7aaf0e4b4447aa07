package dev.halley.exec.scan;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;

/** Where a split's bytes come from. */
public interface Storage {
  OpenFile open(URI file) throws IOException;

  /** The path at which the engine may read the file from the local disk itself, if there is one. */
  default Optional<String> localPath(URI file) {
    return Optional.empty();
  }

  /** What {@code input_file_name} gives. */
  default String nameOf(URI file) {
    return file.toString();
  }

  /** Whether a file system reads the local disk as Hadoop's stock one does. */
  static boolean isPlainLocal(FileSystem files) {
    return HadoopStorage.isPlainLocal(files);
  }

  /** A file, for one thread. */
  interface OpenFile extends Closeable {
    long size();

    /**
     * Fills each buffer from its position. The ranges ascend and do not overlap, and may be read at
     * once. The buffers are the engine's memory, and valid only until this returns.
     */
    void read(long[] positions, ByteBuffer[] buffers) throws IOException;
  }
}
