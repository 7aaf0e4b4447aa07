package dev.halley.report;

import dev.halley.version.SparkVersion;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.ExtendedExplainGenerator;
import org.apache.spark.sql.execution.SparkPlan;

/** Adds the report to EXPLAIN. */
public final class HalleyExplain implements ExtendedExplainGenerator {
  public HalleyExplain() {}

  /** Spark makes one for every query, and tries this form first: its absence costs an exception. */
  public HalleyExplain(SparkConf unused) {}

  @Override
  public String title() {
    return "Halley";
  }

  @Override
  public String generateExtendedInfo(SparkPlan plan) {
    // Spark asks on every query, and reading the plan of an unknown version might not even link.
    return SparkVersion.problem()
        .map(problem -> "Halley is off: " + problem + ".\n")
        .orElseGet(() -> Report.of(plan).toString());
  }
}
