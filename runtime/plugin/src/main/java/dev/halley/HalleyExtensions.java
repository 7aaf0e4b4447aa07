package dev.halley;

import dev.halley.planner.HalleyRules;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import scala.runtime.BoxedUnit;

/** Adds Halley's rules to a session. It also works alone, in {@code spark.sql.extensions}. */
public final class HalleyExtensions implements SparkSessionExtensionsProvider {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    if (HalleyPlugin.isSparkSupported()) {
      HalleyRules.inject(extensions);
      Reporting.extend(extensions);
    }
    return BoxedUnit.UNIT;
  }
}
