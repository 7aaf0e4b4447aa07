package dev.halley.arrow;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.NativeUtil;
import org.apache.arrow.c.jni.JniWrapper;
import org.apache.arrow.c.jni.PrivateData;
import org.apache.arrow.util.AutoCloseables;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** A batch over Arrow memory, which lives until the batch and all its exports are released. */
final class ArrowBatch extends ColumnarBatch {
  final ArrayLayout layout;
  private final Runnable free;
  private final AtomicInteger users = new AtomicInteger(1);
  private final AtomicBoolean closed = new AtomicBoolean();

  ArrowBatch(List<DataType> types, ArrayLayout layout, Runnable free) {
    super(Codec.vectors(types, layout), layout.length);
    this.layout = layout;
    this.free = free;
  }

  /** Takes over the struct {@code ArrowArray} at {@code arrayAddress}. */
  static ArrowBatch take(long arrayAddress, List<DataType> types) {
    ArrowArray given = ArrowArray.wrap(arrayAddress);
    ArrowArray.Snapshot struct = given.snapshot();
    if (struct.release == NativeUtil.NULL) {
      throw new IllegalArgumentException("The Arrow array has been released");
    }
    ArrowArray owned = ArrowArray.allocateNew(Arena.ALLOCATOR);
    owned.save(struct);
    given.markReleased();
    Runnable free =
        () -> {
          owned.release();
          owned.close();
        };
    try {
      return new ArrowBatch(types, ArrayLayout.read(owned), free);
    } catch (RuntimeException e) {
      free.run();
      throw e;
    }
  }

  ArrowVector[] vectors() {
    return (ArrowVector[]) columns;
  }

  /** Fills the {@code ArrowArray} at {@code arrayAddress}, whose receiver must release it. */
  void export(long arrayAddress) {
    if (closed.get()) {
      throw new IllegalStateException("The batch has been closed");
    }
    Export export = new Export();
    layout.write(ArrowArray.wrap(arrayAddress), export.held);
    users.incrementAndGet();
    JniWrapper.get().exportArray(arrayAddress, export);
  }

  /** Whether {@link #export} would hand over what the batch now shows. */
  boolean isWhole() {
    return numRows == layout.length;
  }

  /** Spark calls this after each batch that it reads, but closing is up to the batch's maker. */
  @Override
  public void closeIfFreeable() {}

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      release();
    }
  }

  private void release() {
    if (users.decrementAndGet() == 0) {
      free.run();
    }
  }

  private final class Export implements PrivateData {
    final List<AutoCloseable> held = new ArrayList<>();

    @Override
    public void close() {
      held.forEach(AutoCloseables::closeNoChecked);
      release();
    }
  }
}
