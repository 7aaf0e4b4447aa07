package dev.halley.arrow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.util.ArrowUtils;
import org.apache.spark.unsafe.Platform;

/** The off-heap buffers of one batch, which are freed together. */
final class Arena implements AutoCloseable {
  static final BufferAllocator ALLOCATOR =
      ArrowUtils.rootAllocator().newChildAllocator("halley", 0, Long.MAX_VALUE);

  private static final int MIN_CAPACITY = 64;

  private final List<Buffer> buffers = new ArrayList<>();

  private final long limit;
  private boolean hasGrown;
  private long capacity;

  /** No buffer may grow past {@code limit} bytes. */
  Arena(long limit) {
    this.limit = limit;
  }

  Buffer allocate(long bytes) {
    Buffer buffer = new Buffer(Math.max(bytes, MIN_CAPACITY));
    buffers.add(buffer);
    return buffer;
  }

  /** Returns the address of a bitmap of {@code length} bits: those of {@code bits}, inverted. */
  long invertedBitmap(BitSet bits, int length) {
    long[] words = bits.toLongArray();
    int count = (int) (((long) length + Long.SIZE - 1) / Long.SIZE);
    long size = (long) Long.BYTES * count;
    long address = allocate(size).claim(size);
    for (int i = 0; i < count; i++) {
      Platform.putLong(null, address + (long) Long.BYTES * i, i < words.length ? ~words[i] : -1L);
    }
    return address;
  }

  /**
   * Whether about this much has been written. Buffers grow by doubling, so it is enough to look
   * after one has grown, for half of the size.
   */
  boolean isFull(long bytes) {
    boolean isFull = hasGrown && size() >= bytes / 2;
    hasGrown = isFull;
    return isFull;
  }

  /** The memory of all buffers. */
  long capacity() {
    return capacity;
  }

  long size() {
    long size = 0;
    for (Buffer buffer : buffers) {
      size += buffer.size();
    }
    return size;
  }

  @Override
  public void close() {
    buffers.forEach(buffer -> buffer.memory.close());
    buffers.clear();
  }

  /** Bytes that grow at the end. Growing moves them. */
  final class Buffer {
    private ArrowBuf memory;
    private long next;
    private long end;

    private Buffer(long bytes) {
      memory = ALLOCATOR.buffer(bytes);
      capacity += memory.capacity();
      next = memory.memoryAddress();
      end = next + memory.capacity();
    }

    /** Adds {@code bytes} at the end, and returns the address at which to write them. */
    long claim(long bytes) {
      if (end - next < bytes) {
        grow(bytes);
      }
      long address = next;
      next += bytes;
      return address;
    }

    long address() {
      return memory.memoryAddress();
    }

    long size() {
      return next - address();
    }

    private void grow(long bytes) {
      long size = size();
      if (size + bytes > limit) {
        throw new IllegalStateException(
            ("one value needs at least %d MiB, and Halley's limit for a value is %d MiB;"
                    + " raise spark.halley.memory.limit, or set spark.halley.enabled=false for this query")
                .formatted((size + bytes) >> 20, limit >> 20));
      }
      hasGrown = true;
      ArrowBuf larger = ALLOCATOR.buffer(Math.max(size + bytes, 2 * size));
      Platform.copyMemory(null, address(), null, larger.memoryAddress(), size);
      capacity += larger.capacity() - memory.capacity();
      memory.close();
      memory = larger;
      next = address() + size;
      end = address() + larger.capacity();
    }
  }
}
