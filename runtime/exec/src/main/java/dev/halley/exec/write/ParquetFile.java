package dev.halley.exec.write;

import dev.halley.arrow.ArrowBatches;
import dev.halley.arrow.RowBuffer;
import dev.halley.engine.FileEncoder;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One file, whose rows go to the engine in batches. After a failure, all of the task's files are
 * abandoned.
 */
public final class ParquetFile {
  private static final Logger LOG = LoggerFactory.getLogger(ParquetFile.class);

  /** A row group's first batch decides on its dictionaries, as the first page does in Spark. */
  private static final int BATCH_ROWS = 20_000;

  /** A task may have thousands of files open, with a few rows each. */
  private static final int FIRST_ROWS = 16;

  /** Fewer lent rows than this are cheaper to copy than to encode alone. */
  private static final int LEAST_RUN = 256;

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
      LentRows lender = files.lender;
      if (lender != null && lender.isLatest(row)) {
        files.borrow(this, lender);
      } else {
        copy(row);
      }
    } catch (Throwable e) {
      files.abandon();
      throw e;
    }
  }

  /**
   * A row group starts with copies, to have a full sample. The engine's own dates stay as they are.
   */
  void take(ColumnarBatch batch, int start, int count) throws IOException {
    if (count >= LEAST_RUN && encoder.memory() > 0 && files.layout.rebases().isEmpty()) {
      encode();
      encoder.encode(address -> ArrowBatches.exportBatch(batch, address), start, count);
      keepToSizes();
    } else {
      for (int row = start; row < start + count; row++) {
        copy(batch.getRow(row));
      }
    }
  }

  private void copy(InternalRow row) throws IOException {
    if (buffer == null) {
      buffer = new RowBuffer(files.layout.columns(), expectedRows);
    }
    buffer.append(row);
    if (buffer.rows() == BATCH_ROWS || buffer.isFull(batchBytes)) {
      encode();
    }
    keepToSizes();
  }

  private void keepToSizes() throws IOException {
    if (encoder.pending() >= files.layout.sizes().rowGroupBytes()) {
      endRowGroup();
    }
    if (memory() != counted) {
      count();
      files.relieve();
    }
  }

  /** About how long the file would be if it ended now, but for a batch of lent rows. */
  public long length() {
    return encoder.written() + encoder.pending() + (buffer == null ? 0 : buffer.size());
  }

  public boolean isOpen() {
    return files.open.contains(this);
  }

  /** Writes the footer, and closes the stream. */
  public WrittenFile finish() throws IOException {
    try (out) {
      files.settle();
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
    encode();
    encoder.endRowGroup();
    expectedRows = FIRST_ROWS;
    count();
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
        encoder.encode(address -> rows.export(files.layout.rebases(), address), 0, rows.rows());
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
