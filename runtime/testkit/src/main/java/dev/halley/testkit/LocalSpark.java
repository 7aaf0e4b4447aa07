package dev.halley.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/** Starts Spark in this JVM, on loopback, leaving nothing behind. */
public final class LocalSpark {
  public static final String PLUGIN = "dev.halley.HalleyPlugin";

  private static @Nullable SparkSession shared;

  static {
    QuietLog.install();
  }

  private LocalSpark() {}

  /** The JVM's one test session, with Halley in strict mode. It starts again if it was stopped. */
  public static synchronized SparkSession shared() {
    if (shared == null || shared.sparkContext().isStopped()) {
      shared = start(forTests());
    }
    return shared;
  }

  /** Stops the shared session, for a test that needs a Spark context of its own. */
  public static synchronized void stopShared() {
    if (shared != null) {
      shared.stop();
      shared = null;
    }
  }

  /** The settings of the shared session. System properties that start with "spark." win. */
  public static SparkConf forTests() {
    return local(2)
        .setIfMissing("spark.plugins", PLUGIN)
        .setIfMissing("spark.halley.explain.fallback.strict.enabled", "true")
        .setIfMissing("spark.sql.shuffle.partitions", "3")
        .setIfMissing("spark.sql.session.timeZone", "UTC")
        // A class loader for each session would make Spark compile the same code again.
        .setIfMissing("spark.sql.artifact.isolation.enabled", "false")
        .setIfMissing("spark.sql.codegen.cache.maxEntries", "2000")
        .setIfMissing("spark.sql.ui.retainedExecutions", "20")
        .setIfMissing("spark.ui.retainedJobs", "20")
        .setIfMissing("spark.ui.retainedStages", "20");
  }

  /** Plain Spark on {@code cores} threads, with no UI and a temporary warehouse. */
  public static SparkConf local(int cores) {
    return new SparkConf()
        .setAppName("halley")
        .setIfMissing("spark.master", "local[" + cores + "]")
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.ui.enabled", "false")
        .set("spark.ui.showConsoleProgress", "false")
        .set("spark.sql.warehouse.dir", temporaryFolder())
        // Without its native library, Hadoop starts a process for each file that it creates.
        .set("spark.hadoop.fs.file.impl", ForklessFileSystem.class.getName());
  }

  public static SparkSession start(SparkConf conf) {
    return SparkSession.builder().config(conf).getOrCreate();
  }

  private static String temporaryFolder() {
    try {
      var folder = Files.createTempDirectory("halley-warehouse").toFile();
      ShutdownHookManager.registerShutdownDeleteDir(folder);
      return folder.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
