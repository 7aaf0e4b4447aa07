package dev.halley.exec;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Some rows of one partition, encoded by the engine.
 *
 * @param rowBytes the size of the rows in Spark's own form, which is what users' thresholds mean
 * @param checksum the sum of a hash of each row, if Spark asks for checksums
 * @param sample for a few blocks, the first rows as Spark's shuffle would write them
 */
@SuppressWarnings("ArrayRecordComponent") // Blocks are moved, and never compared or copied.
record Block(int partition, int rows, long rowBytes, long checksum, byte[] bytes, byte[] sample) {
  /** The columns of a block writer's output. */
  static final List<DataType> COLUMNS =
      List.of(
          DataTypes.IntegerType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.LongType,
          DataTypes.BinaryType,
          DataTypes.BinaryType);

  /** The blocks in the output of a block writer. */
  static Iterator<Block> allOf(Iterator<ColumnarBatch> batches) {
    return new Iterator<>() {
      private final Queue<Block> ready = new ArrayDeque<>();

      @Override
      public boolean hasNext() {
        while (ready.isEmpty() && batches.hasNext()) {
          batches.next().rowIterator().forEachRemaining(row -> ready.add(of(row)));
        }
        return !ready.isEmpty();
      }

      @Override
      public Block next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return ready.remove();
      }
    };
  }

  private static Block of(InternalRow row) {
    return new Block(
        row.getInt(0),
        row.getInt(1),
        row.getLong(2),
        row.getLong(3),
        row.getBinary(4),
        row.getBinary(5));
  }

  Block movedTo(int other) {
    return new Block(other, rows, rowBytes, checksum, bytes, sample);
  }
}
