package dev.halley.serde;

import org.apache.spark.sql.catalyst.expressions.Expression;

/** A serde for a function that makes rows, such as {@code explode}. */
public abstract non-sealed class GeneratorSerde<T extends Expression> extends FunctionSerde<T> {}
