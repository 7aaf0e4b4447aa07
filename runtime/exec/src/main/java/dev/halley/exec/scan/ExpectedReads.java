package dev.halley.exec.scan;

import dev.halley.proto.ScanRequest.Read;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The reads that one task's scan will make, in order. The first few are on their way already. */
final class ExpectedReads {
  private static final int TASK_BYTES = 64 << 20;

  /** The bytes that all tasks together may hold. */
  private static final Semaphore HEAP =
      new Semaphore((int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 16));

  private final Deque<Entry> entries = new ArrayDeque<>();

  private static final class Entry {
    final HadoopFile file;
    final Read ranges;
    final int bytes;
    @Nullable CompletableFuture<List<ByteBuffer>> call;

    Entry(HadoopFile file, Read ranges) {
      this.file = file;
      this.ranges = ranges;
      bytes = ranges.getLengthsList().stream().mapToInt(length -> length).sum();
    }

    boolean is(HadoopFile other, Read read) {
      return file.equals(other) && ranges.equals(read);
    }
  }

  void add(HadoopFile file, List<Read> reads) {
    reads.forEach(read -> entries.add(new Entry(file, read)));
    start();
  }

  /** The read that the scan will wait for next. */
  Optional<CompletableFuture<?>> first() {
    return Optional.ofNullable(entries.peek()).map(entry -> entry.call);
  }

  /** A read that is needed now. The scan has passed over any that were expected before it. */
  CompletableFuture<List<ByteBuffer>> take(HadoopFile file, Read ranges) {
    CompletableFuture<List<ByteBuffer>> call = null;
    if (entries.stream().anyMatch(entry -> entry.is(file, ranges))) {
      Entry entry;
      do {
        entry = remove();
      } while (!entry.is(file, ranges));
      call = entry.call;
    }
    call = call == null ? file.fetch(ranges) : call;
    start();
    return call;
  }

  /** Files are closed in their order. */
  void drop(HadoopFile file) {
    while (!entries.isEmpty() && entries.element().file.equals(file)) {
      remove();
    }
  }

  void clear() {
    while (!entries.isEmpty()) {
      remove();
    }
  }

  private Entry remove() {
    Entry entry = entries.remove();
    if (entry.call != null) {
      HEAP.release(entry.bytes);
    }
    return entry;
  }

  private void start() {
    int bytes = 0;
    for (Entry entry : entries) {
      bytes += entry.bytes;
      if (entry.call == null) {
        if (bytes > TASK_BYTES || !HEAP.tryAcquire(entry.bytes)) {
          return;
        }
        entry.call = entry.file.fetch(entry.ranges);
      }
    }
  }
}
