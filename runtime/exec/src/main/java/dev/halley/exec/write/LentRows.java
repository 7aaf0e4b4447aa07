package dev.halley.exec.write;

import dev.halley.arrow.ArrowBatches;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Shows a writer the rows of the engine's batches as views. A file that is handed such a view can
 * encode the batch as it is. Each row must be written before the next is asked for.
 */
final class LentRows implements Iterator<InternalRow> {
  private static final ThreadLocal<LentRows> OF_TASK = new ThreadLocal<>();

  private final Iterator<ColumnarBatch> batches;
  private final List<Integer> shownColumns;
  private final List<Integer> storedColumns;
  private final SQLMetric count;
  private @Nullable ColumnarBatch shown;
  private @Nullable ColumnarBatch stored;
  private int position = -1;

  /** The writer sees {@code shownColumns}, and the files get {@code storedColumns}. */
  LentRows(
      Iterator<ColumnarBatch> batches,
      List<Integer> shownColumns,
      List<Integer> storedColumns,
      SQLMetric count) {
    this.batches = batches;
    this.shownColumns = shownColumns;
    this.storedColumns = storedColumns;
    this.count = count;
    OF_TASK.set(this);
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> OF_TASK.remove());
  }

  static @Nullable LentRows ofTask() {
    return OF_TASK.get();
  }

  @Override
  public boolean hasNext() {
    while (shown == null || position + 1 == shown.numRows()) {
      shown = null;
      stored = null;
      if (!batches.hasNext()) {
        return false;
      }
      ColumnarBatch batch = batches.next();
      count.add(batch.numRows());
      shown = ArrowBatches.select(batch, shownColumns);
      stored =
          shownColumns.equals(storedColumns) ? shown : ArrowBatches.select(batch, storedColumns);
      position = -1;
    }
    return true;
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return Objects.requireNonNull(shown).getRow(++position);
  }

  /** The stored columns of the latest row's batch. */
  ColumnarBatch batch() {
    return Objects.requireNonNull(stored, "the batch has been closed");
  }

  int position() {
    return position;
  }

  /** The stored columns of the latest row. A batch has one view, which this moves there. */
  InternalRow row() {
    return batch().getRow(position);
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isLatest(InternalRow row) {
    return stored != null && row == row();
  }
}
