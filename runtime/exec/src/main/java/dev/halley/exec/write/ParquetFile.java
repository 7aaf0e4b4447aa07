package dev.halley.exec.write;

import dev.halley.arrow.RowBuffer;
import dev.halley.engine.FileEncoder;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One file, whose rows go to the engine in batches. After a failure it is abandoned. */
public final class ParquetFile {
  private static final Logger LOG = LoggerFactory.getLogger(ParquetFile.class);

  /** A row group's first batch decides on its dictionaries, as the first page does in Spark. */
  private static final int BATCH_ROWS = 20_000;

  /** A task may have thousands of files open, with a few rows each. */
  private static final int FIRST_ROWS = 16;

  private final ParquetFiles files;
  private final OutputStream out;
  private final FileEncoder encoder;
  private final long batchBytes;
  private @Nullable RowBuffer buffer;
  private int expectedRows = FIRST_ROWS;
  private long counted;

  ParquetFile(ParquetFiles files, OutputStream out) {
    this.files = files;
    this.out = out;
    encoder = new FileEncoder(files.encoding, out);
    batchBytes = Math.min(files.memory.batchBytes(), files.layout.sizes().rowGroupBytes());
  }

  public void write(InternalRow row) throws IOException {
    try {
      if (buffer == null) {
        buffer = new RowBuffer(files.layout.columns(), expectedRows);
      }
      buffer.append(row);
      if (buffer.rows() == BATCH_ROWS || buffer.isFull(batchBytes)) {
        encode();
        if (encoder.pending() >= files.layout.sizes().rowGroupBytes()) {
          endRowGroup();
        }
      }
      if (memory() != counted) {
        count();
        files.relieve();
      }
    } catch (Throwable e) {
      abandon();
      throw e;
    }
  }

  /** About how long the file would be if it ended now. */
  public long length() {
    return encoder.written() + encoder.pending() + (buffer == null ? 0 : buffer.size());
  }

  public boolean isOpen() {
    return files.open.contains(this);
  }

  /** Writes the footer, and closes the stream. */
  public WrittenFile finish() throws IOException {
    try (out) {
      encode();
      return files.footers.write(encoder.finish(), encoder.written(), out);
    } finally {
      release();
    }
  }

  long counted() {
    return counted;
  }

  void endRowGroup() throws IOException {
    try {
      encode();
      encoder.endRowGroup();
      expectedRows = FIRST_ROWS;
      count();
    } catch (Throwable e) {
      abandon();
      throw e;
    }
  }

  void abandon() {
    if (isOpen()) {
      try (out) {
        release();
      } catch (IOException | RuntimeException e) {
        LOG.warn("Halley could not close the file of a failed task", e);
      }
    }
  }

  private void encode() {
    try (RowBuffer rows = buffer) {
      buffer = null;
      if (rows != null) {
        expectedRows = rows.rows();
        encoder.encode(address -> rows.export(files.layout.rebases(), address));
      }
    }
  }

  private void release() {
    files.open.remove(this);
    encoder.close();
    if (buffer != null) {
      buffer.close();
      buffer = null;
    }
    count();
  }

  private long memory() {
    return encoder.memory() + (buffer == null ? 0 : buffer.memory());
  }

  private void count() {
    files.memory.add(memory() - counted);
    counted = memory();
  }
}
