package dev.halley.report;

import org.apache.spark.sql.ExtendedExplainGenerator;
import org.apache.spark.sql.execution.SparkPlan;

/** Adds the report to EXPLAIN. */
public final class HalleyExplain implements ExtendedExplainGenerator {
  @Override
  public String title() {
    return "Halley";
  }

  @Override
  public String generateExtendedInfo(SparkPlan plan) {
    return Report.of(plan).toString();
  }
}
