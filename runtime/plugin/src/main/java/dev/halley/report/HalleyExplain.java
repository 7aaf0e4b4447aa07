package dev.halley.report;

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
    return Report.of(plan).toString();
  }
}
