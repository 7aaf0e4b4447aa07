package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Reads;
import dev.halley.annotations.Serde;
import dev.halley.serde.Operator;
import dev.halley.serde.Operators;
import org.apache.spark.sql.execution.SampleExec;

/** Samples, with and without replacement. Spark's own sampler draws for each row. */
@Serde(of = SampleExec.class)
@AcceptsTypes(CARRIED)
abstract class SampleSerde extends RowOperatorSerdes.Fused<SampleExec> {
  record Draw(double lowerBound, double upperBound, boolean withReplacement, long seed) {}

  @Extracts
  static Draw draw(SampleExec node) {
    return new Draw(node.lowerBound(), node.upperBound(), node.withReplacement(), seedOf(node));
  }

  Operator convert(Draw draw) {
    return Operators.sample(
        draw.lowerBound(), draw.upperBound(), draw.withReplacement(), draw.seed());
  }

  /** From Spark 4.2 the seed is optional, and the operator picks one where it is absent. */
  @Reads("seed")
  private static long seedOf(SampleExec node) {
    try {
      Object seed = SampleExec.class.getMethod("seed").invoke(node);
      return seed instanceof Long given
          ? given
          : (Long) SampleExec.class.getMethod("resolvedSeed").invoke(node);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Spark's sample has no seed that Halley knows", e);
    }
  }
}
