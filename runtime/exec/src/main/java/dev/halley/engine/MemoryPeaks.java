package dev.halley.engine;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The highest marks of this JVM's native memory, in bytes, for fuzzers and benchmarks.
 *
 * @param counted what all tasks held at one time
 * @param batch the largest batch of several rows, where a repeated value counts once
 */
public record MemoryPeaks(long counted, long batch) {
  private static final AtomicLong COUNTED = new AtomicLong();
  private static final AtomicLong BATCH = new AtomicLong();

  /** The marks since the last call. */
  public static MemoryPeaks take() {
    return new MemoryPeaks(COUNTED.getAndSet(0), BATCH.getAndSet(0));
  }

  static void sawCounted(long bytes) {
    COUNTED.accumulateAndGet(bytes, Math::max);
  }

  static void sawBatch(long bytes) {
    BATCH.accumulateAndGet(bytes, Math::max);
  }
}
