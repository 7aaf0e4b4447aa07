package dev.halley.exec;

import org.apache.spark.sql.execution.SparkPlan;

/** A plan node that Halley runs in place of one of Spark's. */
public interface HalleyExec {
  /** The operator that this one stands for, with the same children. */
  SparkPlan sparkNode();
}
