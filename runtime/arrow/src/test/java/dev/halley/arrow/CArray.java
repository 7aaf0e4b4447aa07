package dev.halley.arrow;

import org.apache.arrow.c.ArrowArray;

/** Room for one C {@code ArrowArray}, as the engine would provide it. */
final class CArray implements AutoCloseable {
  private final ArrowArray array = ArrowArray.allocateNew(Arena.ALLOCATOR);
  final long address = array.memoryAddress();

  @Override
  public void close() {
    array.close();
  }
}
