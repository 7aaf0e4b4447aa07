package com.example;

import static dev.halley.annotations.SqlType.DOUBLE;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Wrapped;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;

/** Names the kernel of each UDF. */
final class GeoSerdes {
  private GeoSerdes() {}

  @Serde(of = ScalaUDF.class, target = Haversine.class, kernel = GeoKernels.HAVERSINE)
  @AcceptsTypes(value = DOUBLE, arity = 4)
  @CodegenDispatchFallback
  abstract static class HaversineSerde extends ExpressionSerde<ScalaUDF> {
    @Override
    public Wrapped wrapped(ScalaUDF udf) {
      return Wrapped.function(udf);
    }
  }

  @Serde(of = ScalaUDF.class, target = Typos.class, kernel = GeoKernels.LEVENSHTEIN)
  @AcceptsTypes(value = STRING, arity = 2)
  @CodegenDispatchFallback
  abstract static class TyposSerde extends ExpressionSerde<ScalaUDF> {
    @Override
    public Wrapped wrapped(ScalaUDF udf) {
      return Wrapped.function(udf);
    }
  }
}
