package dev.halley.arrow;

import org.apache.spark.unsafe.Platform;

/** Room for one C {@code ArrowArray}, as the engine would provide it. */
final class CArray implements AutoCloseable {
  final long address = Platform.allocateMemory(ArrayLayout.SIZE);

  @Override
  public void close() {
    Platform.freeMemory(address);
  }
}
