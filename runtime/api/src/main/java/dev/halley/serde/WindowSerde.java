package dev.halley.serde;

import org.apache.spark.sql.catalyst.expressions.Expression;

/** A serde for a function that exists only over a window, such as {@code rank}. */
public abstract non-sealed class WindowSerde<T extends Expression> extends FunctionSerde<T> {}
