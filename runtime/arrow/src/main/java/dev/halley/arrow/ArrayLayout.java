package dev.halley.arrow;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.unsafe.Platform;

/** Where the values of one Arrow array lie: the content of a C {@code ArrowArray}. */
final class ArrayLayout {
  /** The size of the C struct. */
  static final int SIZE = 80;

  private static final int LENGTH = 0;
  private static final int NULL_COUNT = 8;
  private static final int OFFSET = 16;
  private static final int BUFFER_COUNT = 24;
  private static final int CHILD_COUNT = 32;
  private static final int BUFFERS = 40;
  private static final int CHILDREN = 48;
  private static final int RELEASE = 64;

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

  /** Reads the struct at {@code address}. */
  static ArrayLayout read(long address) {
    if (get(address + OFFSET) != 0) {
      throw new IllegalArgumentException("An Arrow array must reach the JVM without an offset");
    }
    long[] buffers = new long[(int) get(address + BUFFER_COUNT)];
    for (int i = 0; i < buffers.length; i++) {
      buffers[i] = get(get(address + BUFFERS) + (long) Long.BYTES * i);
    }
    List<ArrayLayout> children = new ArrayList<>();
    for (long i = 0; i < get(address + CHILD_COUNT); i++) {
      children.add(read(get(get(address + CHILDREN) + Long.BYTES * i)));
    }
    int length = Math.toIntExact(get(address + LENGTH));
    return new ArrayLayout(length, (int) get(address + NULL_COUNT), children, buffers);
  }

  /** Moves a struct, and with it the duty to release the array. */
  static void move(long from, long to) {
    if (get(from + RELEASE) == 0) {
      throw new IllegalArgumentException("The Arrow array has been released");
    }
    Platform.copyMemory(null, from, null, to, SIZE);
    put(from + RELEASE, 0);
  }

  /** The bytes that {@link #write} needs beside the struct itself. */
  long scratchSize() {
    long size = (long) Long.BYTES * (buffers.length + children.size());
    for (ArrayLayout child : children) {
      size += SIZE + child.scratchSize();
    }
    return size;
  }

  /**
   * Fills the struct at {@code address}, but for its release callback. The children get none
   * either: they live exactly as long as the root.
   */
  void write(long address, long scratch) {
    long childTable = scratch + (long) Long.BYTES * buffers.length;
    Platform.setMemory(address, (byte) 0, SIZE);
    put(address + LENGTH, length);
    put(address + NULL_COUNT, nullCount);
    put(address + BUFFER_COUNT, buffers.length);
    put(address + CHILD_COUNT, children.size());
    put(address + BUFFERS, scratch);
    put(address + CHILDREN, childTable);
    for (int i = 0; i < buffers.length; i++) {
      put(scratch + (long) Long.BYTES * i, buffers[i]);
    }
    long free = childTable + (long) Long.BYTES * children.size();
    for (int i = 0; i < children.size(); i++) {
      put(childTable + (long) Long.BYTES * i, free);
      children.get(i).write(free, free + SIZE);
      free += SIZE + children.get(i).scratchSize();
    }
  }

  private static long get(long address) {
    return Platform.getLong(null, address);
  }

  private static void put(long address, long value) {
    Platform.putLong(null, address, value);
  }
}
