package dev.halley.serdes;

import dev.halley.serde.Settings;
import org.apache.spark.sql.internal.LegacyBehaviorPolicy;

/** The setting that makes Spark format and parse dates as Spark 2 did, which no kernel does. */
public final class LegacyFormats {
  public static final String REASON = "the session formats dates as Spark 2 did";
  public static final String REMEDY = "spark.sql.legacy.timeParserPolicy=CORRECTED";

  private LegacyFormats() {}

  public static boolean areOn(Settings settings) {
    return settings.sql().legacyTimeParserPolicy().equals(LegacyBehaviorPolicy.LEGACY());
  }
}
