package dev.halley.testkit;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** The local disk under the scheme {@code small}, with only so much room for Parquet files. */
public final class SmallDisk extends RawLocalFileSystem {
  public static final String SETTING = "fs.small.impl";
  public static final String FULL = "No space left on device";
  private static final AtomicLong ROOM = new AtomicLong();

  public static void leave(long bytes) {
    ROOM.set(bytes);
  }

  @Override
  public String getScheme() {
    return "small";
  }

  @Override
  public URI getUri() {
    return URI.create("small:///");
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path path, boolean append, @Nullable FsPermission permission) throws IOException {
    OutputStream file = super.createOutputStreamWithMode(path, append, permission);
    if (!path.getName().endsWith(".parquet")) {
      return file;
    }
    return new FilterOutputStream(file) {
      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        if (ROOM.addAndGet(-length) < 0) {
          throw new IOException(FULL);
        }
        file.write(bytes, start, length);
      }
    };
  }
}
