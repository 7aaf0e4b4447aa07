package dev.halley.arrow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.NativeUtil;
import org.apache.arrow.memory.ArrowBuf;

/**
 * Where the values of one Arrow array lie: the content of a C {@code ArrowArray}. The codecs read
 * and write those addresses themselves, so no {@code FieldVector} stands between.
 */
final class ArrayLayout {
  final int length;
  final int nullCount;
  final List<ArrayLayout> children;
  private final long[] buffers;

  ArrayLayout(int length, int nullCount, List<ArrayLayout> children, long... buffers) {
    this.length = length;
    this.nullCount = nullCount;
    this.children = children;
    this.buffers = buffers;
  }

  /** The address of a buffer, counting the validity bitmap as the first, or 0 if there is none. */
  long buffer(int index) {
    return index < buffers.length ? buffers[index] : 0;
  }

  static ArrayLayout read(ArrowArray array) {
    ArrowArray.Snapshot struct = array.snapshot();
    if (struct.offset != 0) {
      throw new IllegalArgumentException("An Arrow array must reach the JVM without an offset");
    }
    List<ArrayLayout> children = new ArrayList<>();
    for (long child : addresses(struct.children, struct.n_children)) {
      children.add(read(ArrowArray.wrap(child)));
    }
    return new ArrayLayout(
        Math.toIntExact(struct.length),
        (int) struct.null_count,
        children,
        addresses(struct.buffers, struct.n_buffers));
  }

  private static long[] addresses(long table, long count) {
    return count == 0 ? new long[0] : NativeUtil.toJavaArray(table, (int) count);
  }

  /**
   * Fills a struct, but for its release callback. The children get none either: they live exactly
   * as long as the root, and so must what this adds to {@code held}.
   */
  void write(ArrowArray array, List<AutoCloseable> held) {
    ArrowBuf tables =
        Arena.ALLOCATOR.buffer((long) Long.BYTES * (buffers.length + children.size()));
    held.add(tables);
    Arrays.stream(buffers).forEach(tables::writeLong);
    for (ArrayLayout child : children) {
      ArrowArray own = ArrowArray.allocateNew(Arena.ALLOCATOR);
      held.add(own);
      child.write(own, held);
      tables.writeLong(own.memoryAddress());
    }
    ArrowArray.Snapshot struct = new ArrowArray.Snapshot();
    struct.length = length;
    struct.null_count = nullCount;
    struct.n_buffers = buffers.length;
    struct.n_children = children.size();
    struct.buffers = tables.memoryAddress();
    struct.children = struct.buffers + (long) Long.BYTES * buffers.length;
    array.save(struct);
  }
}
