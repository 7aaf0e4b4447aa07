package dev.halley.arrow;

import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/** Writes one batch. Closing it frees the memory, unless a finished batch has taken that over. */
final class BatchWriter implements AutoCloseable {
  final Arena arena;
  private final List<DataType> types;
  private final ColumnWriter[] columns;
  private boolean finished;

  BatchWriter(List<DataType> types, int expectedRows) {
    this(types, expectedRows, Long.MAX_VALUE);
  }

  /** Refuses the value that takes a buffer past {@code limit} bytes. */
  BatchWriter(List<DataType> types, int expectedRows, long limit) {
    arena = new Arena(limit);
    this.types = types;
    try {
      columns = Codec.writers(types, arena, expectedRows);
    } catch (RuntimeException e) {
      arena.close();
      throw e;
    }
  }

  ColumnWriter column(int ordinal) {
    return columns[ordinal];
  }

  void append(InternalRow row) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].copy(row, i);
    }
  }

  boolean isFull(long bytes) {
    return arena.isFull(bytes);
  }

  ArrowBatch finish(int rows) {
    ArrayLayout layout = new ArrayLayout(rows, 0, ColumnWriter.finishAll(columns), 0L);
    ArrowBatch batch = new ArrowBatch(types, layout, arena::close);
    finished = true;
    return batch;
  }

  /** Finishes the batch, and hands it to the receiver of the array at {@code arrayAddress}. */
  void export(int rows, long arrayAddress) {
    try (ArrowBatch batch = finish(rows)) {
      batch.export(arrayAddress);
    }
  }

  @Override
  public void close() {
    if (!finished) {
      arena.close();
    }
  }
}
