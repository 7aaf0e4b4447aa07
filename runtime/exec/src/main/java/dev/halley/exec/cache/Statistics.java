package dev.halley.exec.cache;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.columnar.ColumnBuilder$;
import org.apache.spark.sql.execution.columnar.ColumnStats;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** The statistics of the cached batch that is being filled, gathered by Spark's own code. */
final class Statistics {
  private static final long MOST_BYTES = ColumnBuilder$.MODULE$.MAX_BATCH_SIZE_IN_BYTE();

  private final List<DataType> types;
  private final int mostRows;

  /** Spark measures a nested value in its own layout. */
  private final @Nullable UnsafeProjection unsafe;

  private final ColumnStats[] columns;
  private final @Nullable Screen[] screens;
  private int rows;
  private long bytes;

  record Summary(int rows, InternalRow columns) {}

  Statistics(List<DataType> types, int mostRows) {
    this.types = types;
    this.mostRows = mostRows;
    unsafe =
        types.stream().allMatch(AtomicType.class::isInstance)
            ? null
            : UnsafeProjection.create(types.toArray(DataType[]::new));
    columns = new ColumnStats[types.size()];
    screens = new Screen[types.size()];
    restart();
  }

  /** Adds rows from {@code start} until the cached batch is full, and returns where it stopped. */
  int add(ColumnarBatch batch, int start) {
    int next = start;
    do {
      InternalRow row = unsafe == null ? batch.getRow(next) : unsafe.apply(batch.getRow(next));
      bytes = 0;
      for (int i = 0; i < columns.length; i++) {
        Screen screen = screens[i];
        if (screen == null
            || batch.column(i).isNullAt(next)
            || !screen.takes(batch.column(i), next)) {
          columns[i].gatherStats(row, i);
        }
        bytes += columns[i].sizeInBytes() + (screen == null ? 0 : screen.bytes);
      }
      rows++;
    } while (++next < batch.numRows() && !isFull());
    return next;
  }

  boolean isFull() {
    return rows >= mostRows || bytes >= MOST_BYTES;
  }

  Summary take() {
    Object[] all =
        IntStream.range(0, columns.length)
            .mapToObj(this::collected)
            .flatMap(Arrays::stream)
            .toArray();
    Summary summary = new Summary(rows, new GenericInternalRow(all));
    restart();
    return summary;
  }

  /** The bounds, the number of nulls, the number of values, and their size. */
  private Object[] collected(int column) {
    Object[] facts = columns[column].collectedStatistics();
    Screen screen = screens[column];
    if (screen != null) {
      facts[3] = (Integer) facts[3] + screen.count;
      facts[4] = (Long) facts[4] + screen.bytes;
    }
    return facts;
  }

  private void restart() {
    Arrays.setAll(screens, i -> Screen.of(types.get(i)));
    Arrays.setAll(
        columns, i -> ColumnBuilder$.MODULE$.apply(types.get(i), 1, "", false).columnStats());
    rows = 0;
    bytes = 0;
  }
}
