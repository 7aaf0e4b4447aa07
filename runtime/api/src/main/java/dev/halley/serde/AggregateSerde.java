package dev.halley.serde;

import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;

/** A serde for an aggregate function, in an aggregation or over a window frame. */
public abstract non-sealed class AggregateSerde<T extends AggregateFunction>
    extends FunctionSerde<T> {}
