package dev.halley.engine;

import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * One Spark task's part of the executor's native memory, over all the engine plans that it runs.
 *
 * <p>The tasks that hold memory share the limit equally, less the broadcast tables. Nothing can
 * take memory from a task, so a newcomer gets half a core's share even if the others have it all.
 */
final class MemoryBudget {
  /** A task's operators do not count the batches that pass between them. */
  private static final int BATCHES_IN_FLIGHT = 3;

  /** Also the lock for every budget's bytes. */
  private static final Map<TaskContext, MemoryBudget> RUNNING = new HashMap<>();

  private final Room room;
  private final @Nullable MemoryConsumer offHeapPool;
  private long held;
  private long peak;

  /** What Spark's pool has granted, which may be less than what is in use. */
  private long pooled;

  MemoryBudget(Room room, @Nullable MemoryConsumer offHeapPool) {
    this.room = room;
    this.offHeapPool = offHeapPool;
  }

  /**
   * The budget of a task.
   *
   * @param limit the executor's, or zero for the default
   */
  static MemoryBudget of(TaskContext task, long limit) {
    MemoryBudget created;
    synchronized (RUNNING) {
      MemoryBudget known = RUNNING.get(task);
      if (known != null) {
        return known;
      }
      TaskMemoryManager manager = task.taskMemoryManager();
      boolean offHeap = manager.getTungstenMemoryMode() == MemoryMode.OFF_HEAP;
      created =
          new MemoryBudget(
              Room.of(SparkEnv.get().conf(), limit), offHeap ? new OffHeapConsumer(manager) : null);
      RUNNING.put(task, created);
    }
    task.addTaskCompletionListener((TaskCompletionListener) created::end);
    return created;
  }

  private void end(TaskContext task) {
    synchronized (RUNNING) {
      RUNNING.remove(task);
      task.taskMetrics().incPeakExecutionMemory(peak);
    }
  }

  Room room() {
    return room;
  }

  /** The most that this task may hold while the others stay as they are. */
  long share() {
    long available = room.limit() - Native.broadcastBytes();
    synchronized (RUNNING) {
      long free = available;
      int holders = 1;
      for (MemoryBudget other : RUNNING.values()) {
        if (other != this && other.held > 0) {
          free -= other.held;
          holders++;
        }
      }
      return Math.max(
          room.coreShare() / 2,
          Math.min(available / holders, free) - BATCHES_IN_FLIGHT * room.batchBytes());
    }
  }

  /** Grants all the bytes or none. Those that are {@code inUse} already are counted regardless. */
  synchronized boolean reserve(long bytes, boolean inUse) {
    // Spark's pool may wait for other tasks, so it is asked outside their lock.
    long granted = offHeapPool == null ? bytes : offHeapPool.acquireMemory(bytes);
    pooled += granted;
    synchronized (RUNNING) {
      if (inUse || (granted == bytes && held + bytes <= share())) {
        held += bytes;
        peak = Math.max(peak, held);
        MemoryPeaks.sawCounted(RUNNING.values().stream().mapToLong(each -> each.held).sum());
        return true;
      }
    }
    release(0);
    return false;
  }

  synchronized void release(long bytes) {
    synchronized (RUNNING) {
      held -= bytes;
    }
    long surplus = Math.max(0, pooled - held);
    pooled -= surplus;
    if (offHeapPool != null) {
      offHeapPool.freeMemory(surplus);
    }
  }

  /** Spark cannot make the engine spill. It spills by itself when a request is refused. */
  private static final class OffHeapConsumer extends MemoryConsumer {
    OffHeapConsumer(TaskMemoryManager manager) {
      super(manager, manager.pageSizeBytes(), MemoryMode.OFF_HEAP);
    }

    @Override
    public long spill(long size, MemoryConsumer trigger) {
      return 0;
    }
  }
}
