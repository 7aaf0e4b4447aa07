package dev.halley.arrow;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Passes batches to and from the engine. A batch crosses as one struct {@code ArrowArray} without a
 * schema, because both sides derive the layout from Spark's types.
 */
public final class ArrowBatches {
  private ArrowBatches() {}

  /**
   * Takes over the array at {@code arrayAddress}, and marks that struct released. Closing the batch
   * releases the array; closing it again does nothing.
   */
  public static ColumnarBatch importBatch(long arrayAddress, List<DataType> types) {
    return ArrowBatch.take(arrayAddress, types);
  }

  /** Some columns of a batch that was made in this package, for as long as that stays open. */
  public static ColumnarBatch select(ColumnarBatch batch, List<Integer> columns) {
    ArrayLayout whole = ((ArrowBatch) batch).layout;
    List<ArrayLayout> chosen = columns.stream().map(whole.children::get).toList();
    return new ArrowBatch(
        columns.stream().map(column -> batch.column(column).dataType()).toList(),
        new ArrayLayout(batch.numRows(), 0, chosen, 0L),
        () -> {});
  }

  /**
   * Fills the array at {@code arrayAddress}, which stays valid when the caller closes the batch. A
   * batch that was not made in this package is copied.
   */
  public static void exportBatch(ColumnarBatch batch, long arrayAddress) {
    if (batch instanceof ArrowBatch arrow && arrow.isWhole()) {
      arrow.export(arrayAddress);
      return;
    }
    List<DataType> types =
        IntStream.range(0, batch.numCols()).mapToObj(i -> batch.column(i).dataType()).toList();
    try (BatchWriter writer = new BatchWriter(types, batch.numRows())) {
      batch.rowIterator().forEachRemaining(writer::append);
      writer.export(batch.numRows(), arrayAddress);
    }
  }
}
