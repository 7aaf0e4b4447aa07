package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.MAP;
import static dev.halley.annotations.SqlType.STRUCT;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Calls;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.Exprs;
import dev.halley.serde.GeneratorSerde;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Operator;
import dev.halley.serde.Operators;
import dev.halley.serde.Wrapped;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Explode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.PosExplode;
import org.apache.spark.sql.catalyst.expressions.ReplicateRows;
import org.apache.spark.sql.catalyst.expressions.Stack;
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

  @Serde(of = Stack.class)
  @AcceptsTypes(args = @Arg(CARRIED), varargs = @Arg(CARRIED))
  @Calls(kernel = Kernels.CREATE_ARRAY, args = @Arg(CARRIED), varargs = @Arg(sameAs = 0))
  @Calls(kernel = Kernels.STACK, args = @Arg(ARRAY), varargs = @Arg(ARRAY))
  abstract static class StackSerde extends GeneratorSerde<Stack> {
    private static final int MOST_PADDING = 1000;

    @Unsupported(reason = "it asks for over 1000 more rows than it has values")
    static boolean isMostlyNulls(Stack node) {
      return rowsOf(node) - node.children().size() >= MOST_PADDING;
    }

    /** The cells, in the order in which they are computed. */
    @Arguments
    static List<Expression> cells(Stack node) {
      List<Expression> cells = byRow(node);
      int width = node.elementSchema().size();
      return cellsAtOnce(node) == 1
          ? cells
          : IntStream.range(0, cells.size())
              .boxed()
              .sorted(Comparator.comparing(cell -> cell % width))
              .map(cells::get)
              .toList();
    }

    /**
     * A whole column at once is faster. But Spark goes row by row, and that decides which error is
     * raised if several columns compute something.
     */
    @Extracts
    static int cellsAtOnce(Stack node) {
      List<Expression> cells = byRow(node);
      int width = node.elementSchema().size();
      IntStream computed =
          IntStream.range(0, cells.size()).filter(cell -> cells.get(cell).children().nonEmpty());
      return computed.map(cell -> cell % width).distinct().count() > 1 ? 1 : rowsOf(node);
    }

    Expr convert(List<Expr> cells, int cellsAtOnce) {
      List<Expr> parts = new ArrayList<>();
      for (int first = 0; first < cells.size(); first += cellsAtOnce) {
        List<Expr> part = new ArrayList<>();
        int position = 0;
        for (Expr cell : cells) {
          if (position >= first && position < first + cellsAtOnce) {
            part.add(cell);
          }
          position++;
        }
        parts.add(Exprs.call(Kernels.CREATE_ARRAY, part));
      }
      return Exprs.call(Kernels.STACK, parts);
    }

    /** The values, and the nulls that fill up the last rows. */
    private static List<Expression> byRow(Stack node) {
      List<Expression> children = Scala.list(node.children());
      List<Expression> cells = new ArrayList<>(children.subList(1, children.size()));
      int width = node.elementSchema().size();
      while (!isMostlyNulls(node) && cells.size() < rowsOf(node) * width) {
        cells.add(new Literal(null, cells.get(cells.size() % width).dataType()));
      }
      return cells;
    }

    private static int rowsOf(Stack node) {
      return (Integer) node.children().head().eval(null);
    }
  }

  /** The last step of EXCEPT ALL and INTERSECT ALL. It may give more rows than an array holds. */
  @Serde(of = GenerateExec.class, target = ReplicateRows.class)
  @AcceptsTypes(CARRIED)
  abstract static class Replicate extends RowOperatorSerdes.RowByRow<GenerateExec> {
    @Override
    public Wrapped wrapped(GenerateExec node) {
      return Wrapped.of(node.generator());
    }

    @Unsupported(reason = "it also keeps the rows that are repeated zero times")
    static boolean isOuter(GenerateExec node) {
      return node.outer();
    }

    @Extracts
    static Input<Expr> times(GenerateExec node) {
      return Inputs.expression(((Expression) node.generator()).children().head());
    }

    @Extracts
    static Input<List<Expr>> columns(GenerateExec node) {
      List<Expression> arguments = Scala.list(((Expression) node.generator()).children());
      List<Expression> columns = new ArrayList<>(Scala.list(node.requiredChildOutput()));
      columns.addAll(arguments.subList(1, arguments.size()));
      return Inputs.expressions(columns);
    }

    Operator convert(Expr times, List<Expr> columns) {
      return Operators.replicate(times, columns);
    }
  }
}
