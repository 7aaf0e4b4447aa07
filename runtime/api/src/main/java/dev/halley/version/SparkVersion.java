package dev.halley.version;

import java.util.Arrays;
import java.util.Optional;

/** The minor versions of Spark that Halley runs on. It builds on internals, which each changes. */
public enum SparkVersion {
  V4_0,
  V4_1,
  V4_2,
  V4_3;

  private static final String RUNNING = org.apache.spark.package$.MODULE$.SPARK_VERSION();

  /**
   * Why Halley cannot run on this JVM's Spark, if it cannot. It needs none of Spark's internals.
   */
  public static Optional<String> problem() {
    return find().isPresent()
        ? Optional.empty()
        : Optional.of(
            "this halley-spark jar is for Spark %s to %s, and this is Spark %s. Use this jar on one of those, or the halley-spark jar of a release that names this Spark"
                .formatted(values()[0], values()[values().length - 1], RUNNING));
  }

  public static SparkVersion running() {
    return find().orElseThrow(() -> new IllegalStateException(problem().orElseThrow()));
  }

  private static Optional<SparkVersion> find() {
    return Arrays.stream(values()).filter(each -> RUNNING.startsWith(each + ".")).findFirst();
  }

  /** Whether this JVM's Spark is this version or a later one. */
  public boolean isReached() {
    return running().compareTo(this) >= 0;
  }

  /** Such as 4.1. */
  @Override
  public String toString() {
    return name().substring(1).replace('_', '.');
  }

  /** Goes by name, since the classes of another version would not link. */
  SparkApi api() {
    String name = SparkApi.class.getPackageName() + ".Spark" + toString().replace(".", "");
    try {
      return Class.forName(name).asSubclass(SparkApi.class).getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Halley's jar lacks its part for Spark " + this, e);
    }
  }
}
