package dev.halley.serde;

import org.apache.spark.sql.execution.SparkPlan;

/**
 * A serde for an operator that moves data between tasks, such as an exchange. It ends one engine
 * plan and feeds the next; its {@code convert} gives the step that ends the first.
 */
public abstract non-sealed class SinkSerde<T extends SparkPlan> extends PlanSerde<T> {}
