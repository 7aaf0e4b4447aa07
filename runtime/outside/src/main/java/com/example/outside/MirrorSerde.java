package com.example.outside;

import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Wrapped;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;

/** Runs {@link Mirror} on a kernel, where it is registered as "mirror". */
@Serde(of = ScalaUDF.class, target = Mirror.class, method = "mirror", kernel = Kernels.REVERSE)
@AcceptsTypes(STRING)
@CodegenDispatchFallback
abstract class MirrorSerde extends ExpressionSerde<ScalaUDF> {
  @Override
  public Wrapped wrapped(ScalaUDF udf) {
    return Wrapped.function(udf);
  }
}
