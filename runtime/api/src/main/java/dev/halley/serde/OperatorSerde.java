package dev.halley.serde;

import org.apache.spark.sql.execution.SparkPlan;

/** A serde for an operator that runs wholly in the engine, fused with its neighbours. */
public abstract non-sealed class OperatorSerde<T extends SparkPlan> extends PlanSerde<T> {}
