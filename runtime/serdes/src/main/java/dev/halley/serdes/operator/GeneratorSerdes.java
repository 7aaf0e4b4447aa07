package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.MAP;
import static dev.halley.annotations.SqlType.STRUCT;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.GeneratorSerde;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Operator;
import dev.halley.serde.Operators;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Explode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.expressions.PosExplode;
import org.apache.spark.sql.catalyst.expressions.ReplicateRows;
import org.apache.spark.sql.execution.GenerateExec;

/** The operator that makes rows, and the functions that it runs. */
final class GeneratorSerdes {
  private GeneratorSerdes() {}

  @Serde(of = GenerateExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class Generate extends RowOperatorSerdes.RowByRow<GenerateExec> {
    @Extracts
    static Input<Expr> generator(GenerateExec node) {
      return Inputs.expression((Expression) node.generator());
    }

    @Extracts
    static Input<List<Expr>> kept(GenerateExec node) {
      return Inputs.expressions(node.requiredChildOutput());
    }

    @Extracts
    static boolean outer(GenerateExec node) {
      return node.outer();
    }

    Operator convert(Expr generator, List<Expr> kept, boolean outer) {
      return Operators.generate(generator, kept, outer);
    }
  }

  @Serde(of = Explode.class, kernel = Kernels.EXPLODE)
  @AcceptsTypes({ARRAY, MAP})
  abstract static class ExplodeSerde extends GeneratorSerde<Explode> {}

  @Serde(of = PosExplode.class, kernel = Kernels.POS_EXPLODE)
  @AcceptsTypes({ARRAY, MAP})
  abstract static class PosExplodeSerde extends GeneratorSerde<PosExplode> {}

  @Serde(of = Inline.class, kernel = Kernels.INLINE)
  @AcceptsTypes(args = {@Arg(value = ARRAY, elements = STRUCT)})
  abstract static class InlineSerde extends GeneratorSerde<Inline> {}

  @Serde(of = ReplicateRows.class)
  @Unsupported(
      reason = "EXCEPT ALL and INTERSECT ALL may repeat a row more often than one array can hold")
  abstract static class ReplicateRowsSerde extends GeneratorSerde<ReplicateRows> {}
}
