package dev.halley.serde;

import org.apache.spark.sql.catalyst.expressions.Expression;

/** A serde for a node that becomes a kernel call. */
public abstract sealed class FunctionSerde<T extends Expression> extends NodeSerde<T, Expr>
    permits ExpressionSerde, AggregateSerde, WindowSerde, GeneratorSerde {}
