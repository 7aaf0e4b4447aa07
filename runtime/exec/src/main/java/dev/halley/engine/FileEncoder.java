package dev.halley.engine;

import dev.halley.proto.FileEncoding;
import dev.halley.proto.FileEnd;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.LongConsumer;
import org.apache.arrow.c.ArrowArray;
import org.apache.spark.sql.util.ArrowUtils;

/** Encodes batches as a Parquet file, all but its footer. It leaves the stream open. */
public final class FileEncoder implements AutoCloseable {
  private final OutputStream out;
  private long handle;
  private long written;
  private long pending;
  private long memory;

  public FileEncoder(FileEncoding encoding, OutputStream out) {
    NativeLibrary.require();
    this.out = out;
    handle = Native.startFile(encoding.toByteArray());
  }

  /**
   * Adds rows of the batch with which {@code source} fills the array at the address that it is
   * given.
   */
  public void encode(LongConsumer source, int start, int rows) {
    long file = handle();
    try (ArrowArray slot = ArrowArray.allocateNew(ArrowUtils.rootAllocator())) {
      source.accept(slot.memoryAddress());
      memory = Native.encode(file, slot.memoryAddress(), start, rows);
    }
    pending = Native.encodedBytes(file);
  }

  /** The bytes that have gone to the stream. */
  public long written() {
    return written;
  }

  /** About how many the open row group will add. */
  public long pending() {
    return pending;
  }

  public long memory() {
    return memory;
  }

  public void endRowGroup() throws IOException {
    Native.endRowGroup(handle());
    drain();
  }

  public FileEnd finish() throws IOException {
    byte[] end = Native.finishFile(handle());
    drain();
    return FileEnd.parseFrom(end);
  }

  @Override
  public void close() {
    if (handle != 0) {
      Native.dropFile(handle);
    }
    handle = 0;
    memory = 0;
  }

  private void drain() throws IOException {
    for (byte[] bytes = Native.takeBytes(handle); bytes != null; bytes = Native.takeBytes(handle)) {
      out.write(bytes);
      written += bytes.length;
    }
    pending = 0;
    memory = 0;
  }

  private long handle() {
    if (handle == 0) {
      throw new IllegalStateException("the file has been closed");
    }
    return handle;
  }
}
