package dev.halley.engine;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** What feeds one leaf of an engine plan in one task. A leaf calls only what its kind needs. */
public interface TaskInput extends AutoCloseable {
  /** The next Arrow batch, which stays the input's to close; null at the end. */
  default @Nullable ColumnarBatch nextBatch() throws IOException {
    throw new UnsupportedOperationException("this input has no batches");
  }

  /** The next block; null at the end. */
  default byte @Nullable [] nextBlock() throws IOException {
    throw new UnsupportedOperationException("this input has no blocks");
  }

  /** Fills the buffers, which are the engine's memory, from these positions in the open file. */
  default void read(long[] positions, ByteBuffer[] buffers) throws IOException {
    throw new UnsupportedOperationException("this input has no file");
  }

  /**
   * Answers a request that is particular to the kind of leaf, such as a scan's for its next file.
   */
  default byte[] ask(byte[] request) throws IOException {
    throw new UnsupportedOperationException("this input takes no questions");
  }

  /** True only if it is sure that the leaf has no rows. */
  default boolean isEmpty() {
    return false;
  }

  @Override
  default void close() {}

  static TaskInput ofBatches(Iterator<ColumnarBatch> batches) {
    return new TaskInput() {
      @Override
      public @Nullable ColumnarBatch nextBatch() {
        return batches.hasNext() ? batches.next() : null;
      }
    };
  }

  static TaskInput ofBlocks(Iterator<byte[]> blocks) {
    return new TaskInput() {
      @Override
      public byte @Nullable [] nextBlock() {
        return blocks.hasNext() ? blocks.next() : null;
      }

      @Override
      public boolean isEmpty() {
        return !blocks.hasNext();
      }
    };
  }
}
