package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.Reverse;

/** The functions that Spark applies to both strings and arrays. */
final class SequenceSerdes {
  private SequenceSerdes() {}

  @Serde(of = Concat.class, kernel = Kernels.CONCAT)
  @AcceptsTypes(
      value = {STRING, BINARY},
      arity = AcceptsTypes.VARIADIC)
  @AcceptsTypes(value = ARRAY, arity = AcceptsTypes.VARIADIC)
  abstract static class ConcatSerde extends TextSerde<Concat> {}

  @Serde(of = Reverse.class, kernel = Kernels.REVERSE)
  @AcceptsTypes(STRING)
  @AcceptsTypes(ARRAY)
  abstract static class ReverseSerde extends TextSerde<Reverse> {}
}
