package dev.halley.arrow;

import dev.halley.types.Types;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.unsafe.Platform;

/** Collects the rows of one batch, for a consumer that is handed them one by one. */
public final class RowBuffer implements AutoCloseable {
  private final List<DataType> types;
  private final BatchWriter writer;
  private int rows;

  public RowBuffer(List<DataType> types, int expectedRows) {
    this.types = types;
    writer = new BatchWriter(types, expectedRows);
  }

  public void append(InternalRow row) {
    writer.append(row);
    rows++;
  }

  public int rows() {
    return rows;
  }

  /** The bytes of the values. */
  public long size() {
    return writer.arena.size();
  }

  public long memory() {
    return writer.arena.capacity();
  }

  /** Whether it holds about this many bytes. */
  public boolean isFull(long bytes) {
    return writer.isFull(bytes);
  }

  /**
   * Hands the rows to the receiver of the array at {@code arrayAddress}.
   *
   * @param rebases what to do first with each date or timestamp, at any depth. A null's slot is
   *     zero
   */
  public void export(Map<DataType, LongUnaryOperator> rebases, long arrayAddress) {
    try (ArrowBatch batch = writer.finish(rows)) {
      if (!rebases.isEmpty()) {
        rebase(types, batch.layout, rebases);
      }
      batch.export(arrayAddress);
    }
  }

  @Override
  public void close() {
    writer.close();
  }

  private static void rebase(
      List<DataType> members, ArrayLayout parent, Map<DataType, LongUnaryOperator> rebases) {
    for (int i = 0; i < members.size(); i++) {
      DataType type = members.get(i);
      ArrayLayout column = parent.children.get(i);
      rebase(
          Types.members(type), type instanceof MapType ? column.children.get(0) : column, rebases);
      LongUnaryOperator rebase = rebases.get(type);
      for (long row = 0; rebase != null && row < column.length; row++) {
        if (type instanceof DateType) {
          long slot = column.buffer(1) + row * Integer.BYTES;
          Platform.putInt(null, slot, (int) rebase.applyAsLong(Platform.getInt(null, slot)));
        } else {
          long slot = column.buffer(1) + row * Long.BYTES;
          Platform.putLong(null, slot, rebase.applyAsLong(Platform.getLong(null, slot)));
        }
      }
    }
  }
}
