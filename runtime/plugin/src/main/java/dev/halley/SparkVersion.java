package dev.halley;

import org.slf4j.LoggerFactory;

/** Halley builds on Spark's internals, which change between minor versions. */
final class SparkVersion {
  private static final String SUPPORTED = "4.1";

  private SparkVersion() {}

  /** Whether Halley can run on this Spark. Warns when it cannot. */
  static boolean check() {
    String running = org.apache.spark.package$.MODULE$.SPARK_VERSION();
    boolean supported = running.startsWith(SUPPORTED + ".");
    if (!supported) {
      LoggerFactory.getLogger(HalleyPlugin.class)
          .warn(
              "Halley is off: this jar is for Spark {}, and this is Spark {}", SUPPORTED, running);
    }
    return supported;
  }
}
