package dev.halley.arrow;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Turns Spark's rows into Arrow batches. A batch is valid until the next {@code hasNext}.
 *
 * <p>The first batches are small, so that a limit makes Spark produce few rows that nobody reads.
 */
public final class RowsToArrow implements ToArrow {
  private static final int GROWTH = 32;

  /** The clock takes as long as a narrow row, so only one row in so many is timed. */
  private static final int ROWS_PER_SAMPLE = 64;

  private final Iterator<InternalRow> rows;
  private final List<DataType> types;
  private final int batchSize;
  private final long batchBytes;
  private int expectedRows = 1;
  private int mostRows = 1;
  private long nanoseconds;
  private @Nullable ColumnarBatch batch;
  private boolean handedOver;
  private boolean ended;
  private @Nullable Exception failure;

  /** A batch ends with {@code batchSize} rows, or at about {@code batchBytes}. */
  public RowsToArrow(
      Iterator<InternalRow> rows, List<DataType> types, int batchSize, long batchBytes) {
    this.batchBytes = batchBytes;
    this.rows = rows;
    this.types = List.copyOf(types);
    this.batchSize = batchSize;
  }

  /** Sets the most rows of the batch that the next {@code hasNext} makes. */
  public void askFor(int rows) {
    mostRows = rows;
  }

  @Override
  public boolean hasNext() {
    if (handedOver) {
      dropBatch();
    }
    if (batch == null && !ended) {
      batch = fill();
    }
    if (batch == null && failure != null) {
      Platform.throwException(failure);
    }
    return batch != null;
  }

  @Override
  public ColumnarBatch next() {
    ColumnarBatch next = hasNext() ? batch : null;
    if (next == null) {
      throw new NoSuchElementException();
    }
    handedOver = true;
    return next;
  }

  @Override
  public long nanoseconds() {
    return nanoseconds;
  }

  @Override
  public void close() {
    ended = true;
    dropBatch();
  }

  private @Nullable ColumnarBatch fill() {
    try (BatchWriter writer = new BatchWriter(types, expectedRows)) {
      int count = 0;
      long sampled = 0;
      for (InternalRow row = nextRow(); row != null; row = nextRow()) {
        if (count % ROWS_PER_SAMPLE == 0) {
          sampled += timeAppending(writer, row);
        } else {
          writer.append(row);
        }
        count++;

        if (count == mostRows || writer.isFull(batchBytes)) {
          break;
        }
      }
      expectedRows = count;
      mostRows = (int) Math.min(batchSize, (long) mostRows * GROWTH);
      if (count == 0) {
        return null;
      }
      nanoseconds += Math.max(0, sampled) * count / ((count - 1) / ROWS_PER_SAMPLE + 1);
      return writer.finish(count);
    }
  }

  /** The last reading tells how much of the time was the clock's own. */
  private static long timeAppending(BatchWriter writer, InternalRow row) {
    long start = System.nanoTime();
    writer.append(row);
    long end = System.nanoTime();
    return (end - start) - (System.nanoTime() - end);
  }

  /** A failure waits until the rows before it are used up, as a limit may never get that far. */
  private @Nullable InternalRow nextRow() {
    try {
      if (rows.hasNext()) {
        return rows.next();
      }
    } catch (Exception e) {
      failure = e;
    }
    ended = true;
    return null;
  }

  private void dropBatch() {
    if (batch != null) {
      batch.close();
    }
    batch = null;
    handedOver = false;
  }
}
