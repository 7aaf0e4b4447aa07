package dev.halley.engine;

import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext$;
import org.apache.spark.util.Utils;

/** Reads from Spark's settings how much room an executor has outside its heap. */
final class ExecutorMemory {
  private static final long MEBIBYTE = 1 << 20;

  private ExecutorMemory() {}

  /**
   * Spark's off-heap pool, if there is one. Otherwise half of the container's overhead, since the
   * JVM needs the rest; or in local mode, which has no container, as much as the heap.
   */
  static long defaultLimit(SparkConf conf) {
    if (conf.getBoolean("spark.memory.offHeap.enabled", false)) {
      return conf.getSizeAsBytes("spark.memory.offHeap.size", 0);
    }
    if (Utils.isLocalMaster(conf)) {
      return Runtime.getRuntime().maxMemory();
    }
    return overhead(conf) * MEBIBYTE / 2;
  }

  /** What to tell a user whose tasks spill under the default limit, if that is a small one. */
  static Optional<String> advice(SparkConf conf) {
    if (conf.getBoolean("spark.memory.offHeap.enabled", false) || Utils.isLocalMaster(conf)) {
      return Optional.empty();
    }
    long heap = conf.getSizeAsMb("spark.executor.memory", "1g");
    long overhead = overhead(conf);
    long moved = heap / 2;
    return Optional.of(
        ("Halley spilled to disk under its default limit of %d MiB for each executor. These settings"
                + " move half of the heap to Halley, in a container of the same size:"
                + " spark.executor.memory=%dm spark.executor.memoryOverhead=%dm spark.halley.memory.limit=%dm")
            .formatted(overhead / 2, heap - moved, overhead + moved, overhead / 2 + moved));
  }

  /** In MiB. */
  private static long overhead(SparkConf conf) {
    double factor = conf.getDouble("spark.executor.memoryOverheadFactor", 0.1);
    long scaled = (long) (factor * conf.getSizeAsMb("spark.executor.memory", "1g"));
    long implied = Math.max(scaled, conf.getSizeAsMb("spark.executor.minMemoryOverhead", "384m"));
    return conf.getSizeAsMb("spark.executor.memoryOverhead", implied + "m");
  }

  /** Where the setting is absent, a standalone executor takes every core, and others take one. */
  static int cores(SparkConf conf) {
    String master = conf.get("spark.master", "");
    if (Utils.isLocalMaster(conf)) {
      return SparkContext$.MODULE$.numDriverCores(master, conf);
    }
    boolean standalone = master.startsWith("spark://");
    return conf.getInt(
        "spark.executor.cores", standalone ? Runtime.getRuntime().availableProcessors() : 1);
  }
}
