package dev.halley.engine;

import dev.halley.serde.Settings;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.internal.SQLConf;

/**
 * The sizes, in bytes, that follow from an executor's limit for native memory.
 *
 * @param slots how many tasks the executor runs at once
 */
public record Room(long limit, int slots) {
  private static final long LEAST_BATCH = 256 << 10;
  private static final long MOST_BATCH = 8 << 20;
  private static final long LEAST_VALUE = 64 << 20;

  /** The room of the query that this thread works for. */
  public static Room current() {
    return of(SparkEnv.get().conf(), new Settings(SQLConf.get()).get(Settings.MEMORY));
  }

  /** A limit of zero stands for the default. */
  static Room of(SparkConf conf, long limit) {
    return new Room(
        limit > 0 ? limit : ExecutorMemory.defaultLimit(conf),
        Math.max(1, ExecutorMemory.cores(conf) / conf.getInt("spark.task.cpus", 1)));
  }

  /** What a task can expect when every slot is busy. */
  public long coreShare() {
    return limit / slots;
  }

  /** A batch ends soon after this size. A task has several at once. */
  public long batchBytes() {
    return Math.max(LEAST_BATCH, Math.min(MOST_BATCH, coreShare() / 32));
  }

  /** The largest value that a function may make. */
  long valueBytes() {
    return Math.max(LEAST_VALUE, limit);
  }
}
