package dev.halley.engine;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** The native memory that one Spark task may hold, over all the engine plans that it runs. */
final class MemoryBudget {
  private static final Map<TaskContext, MemoryBudget> RUNNING = new ConcurrentHashMap<>();

  private final long share;
  private final @Nullable MemoryConsumer offHeapPool;
  private long held;
  private long peak;

  MemoryBudget(long share, @Nullable MemoryConsumer offHeapPool) {
    this.share = share;
    this.offHeapPool = offHeapPool;
  }

  /**
   * The budget of a task.
   *
   * @param limit the executor's, or zero for the default
   */
  static MemoryBudget of(TaskContext task, long limit) {
    MemoryBudget budget = RUNNING.get(task);
    if (budget != null) {
      return budget;
    }
    MemoryBudget created = create(task, limit);
    RUNNING.put(task, created);
    task.addTaskCompletionListener(
        (TaskCompletionListener)
            ended -> {
              RUNNING.remove(task);
              task.taskMetrics().incPeakExecutionMemory(created.peak);
            });
    return created;
  }

  private static MemoryBudget create(TaskContext task, long limit) {
    SparkConf conf = SparkEnv.get().conf();
    TaskMemoryManager manager = task.taskMemoryManager();
    boolean offHeap = manager.getTungstenMemoryMode() == MemoryMode.OFF_HEAP;
    long executor = limit > 0 ? limit : ExecutorMemory.defaultLimit(conf);
    long share = executor / Math.max(1, ExecutorMemory.cores(conf) / task.cpus());
    return new MemoryBudget(share, offHeap ? new OffHeapConsumer(manager) : null);
  }

  long share() {
    return share;
  }

  synchronized boolean reserve(long bytes) {
    if (held + bytes > share) {
      return false;
    }
    if (offHeapPool != null) {
      long granted = offHeapPool.acquireMemory(bytes);
      if (granted < bytes) {
        offHeapPool.freeMemory(granted);
        return false;
      }
    }
    held += bytes;
    peak = Math.max(peak, held);
    return true;
  }

  synchronized void release(long bytes) {
    held -= bytes;
    if (offHeapPool != null) {
      offHeapPool.freeMemory(bytes);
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
