package dev.halley.arrow;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Copies Spark's own batches into Arrow's, column by column. A batch is valid until the next is
 * asked for, and never spans two of Spark's.
 */
public final class ColumnsToArrow implements ToArrow {
  private final Iterator<ColumnarBatch> sources;
  private final List<DataType> types;
  private final int batchSize;
  private final long batchBytes;
  private ColumnarBatch source = new ColumnarBatch(new ColumnVector[0], 0);
  private int sourceRows;
  private int copied;
  private long nanoseconds;
  private @Nullable ColumnarBatch batch;

  /** A batch ends with {@code batchSize} rows, or at about {@code batchBytes}. */
  public ColumnsToArrow(
      Iterator<ColumnarBatch> sources, List<DataType> types, int batchSize, long batchBytes) {
    this.sources = sources;
    this.types = List.copyOf(types);
    this.batchSize = batchSize;
    this.batchBytes = batchBytes;
  }

  @Override
  public boolean hasNext() {
    close();
    while (copied == sourceRows && sources.hasNext()) {
      source = sources.next();
      sourceRows = source.numRows();
      copied = 0;
    }
    return copied < sourceRows;
  }

  @Override
  public ColumnarBatch next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    long start = System.nanoTime();
    int most = Math.min(batchSize, sourceRows - copied);
    try (BatchWriter writer = new BatchWriter(types, most)) {
      int rows = 0;
      // Each strip doubles the rows, so that large values end the batch early.
      do {
        int strip = Math.min(most - rows, rows + 1);
        copy(copied + rows, strip, writer);
        rows += strip;
      } while (rows < most && !writer.isFull(batchBytes));
      copied += rows;
      batch = writer.finish(rows);
      nanoseconds += System.nanoTime() - start;
      return batch;
    }
  }

  private void copy(int start, int rows, BatchWriter writer) {
    for (int column = 0; column < types.size(); column++) {
      ColumnarArray values = new ColumnarArray(source.column(column), start, rows);
      ColumnWriter target = writer.column(column);
      for (int row = 0; row < rows; row++) {
        target.copy(values, row);
      }
    }
  }

  @Override
  public long nanoseconds() {
    return nanoseconds;
  }

  @Override
  public void close() {
    if (batch != null) {
      batch.close();
      batch = null;
    }
  }
}
