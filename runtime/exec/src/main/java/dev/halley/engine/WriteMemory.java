package dev.halley.engine;

import dev.halley.serde.Settings;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.internal.SQLConf;

/** What the files that a task writes hold of its budget. */
public final class WriteMemory {
  /** An operator that feeds the files may keep two thirds of the task's share. */
  private static final int PARTS_OF_SHARE = 3;

  /** Under a tiny limit, each row would otherwise be a row group. */
  private static final int LEAST_BATCHES = 8;

  private final MemoryBudget budget;
  private long held;

  public WriteMemory(TaskContext task) {
    budget = MemoryBudget.of(task, new Settings(SQLConf.get()).get(Settings.MEMORY));
  }

  public long batchBytes() {
    return budget.room().batchBytes();
  }

  /** Counts bytes that are in use already, or gives some back. */
  public void add(long bytes) {
    held += bytes;
    if (bytes > 0) {
      budget.reserve(bytes, true);
    } else {
      budget.release(-bytes);
    }
  }

  public boolean isExceeded() {
    return held > Math.max(LEAST_BATCHES * batchBytes(), budget.share() / PARTS_OF_SHARE);
  }
}
