package dev.halley.testkit;

import dev.halley.serde.Settings;
import java.util.function.Supplier;
import org.apache.spark.sql.classic.SparkSession;
import scala.Option;

/** Switches a session between Halley and plain Spark. */
public final class Engines {
  private Engines() {}

  /** Does some work with Halley off, and then restores the setting. */
  public static <T> T withoutHalley(SparkSession spark, Supplier<T> work) {
    String key = Settings.ENABLED.key();
    Option<String> before = spark.conf().getOption(key);
    spark.conf().set(key, "false");
    try {
      return work.get();
    } finally {
      if (before.isDefined()) {
        spark.conf().set(key, before.get());
      } else {
        spark.conf().unset(key);
      }
    }
  }
}
