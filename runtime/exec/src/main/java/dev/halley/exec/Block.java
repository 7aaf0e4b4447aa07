package dev.halley.exec;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Some rows of one partition, encoded by the engine. */
@SuppressWarnings("ArrayRecordComponent") // Blocks are moved, and never compared or copied.
record Block(int partition, int rows, byte[] bytes) implements Serializable {
  /** The blocks in the output of a block writer. */
  static Iterator<Block> allOf(Iterator<ColumnarBatch> batches) {
    return new Iterator<>() {
      private final Queue<Block> ready = new ArrayDeque<>();

      @Override
      public boolean hasNext() {
        while (ready.isEmpty() && batches.hasNext()) {
          batches
              .next()
              .rowIterator()
              .forEachRemaining(
                  row -> ready.add(new Block(row.getInt(0), row.getInt(1), row.getBinary(2))));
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

  /**
   * The size that adaptive execution goes by. Blocks are packed, so their own size would make it
   * broadcast tables that are many times larger in memory.
   */
  long sizeInMemory(int columns) {
    return Math.max(bytes.length, (long) rows * columns * Long.BYTES);
  }
}
