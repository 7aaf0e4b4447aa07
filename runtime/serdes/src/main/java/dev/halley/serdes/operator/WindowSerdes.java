package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.ORDERED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Operator;
import dev.halley.serde.OrderUse;
import dev.halley.serde.SortKey;
import dev.halley.serde.WindowInputs;
import dev.halley.serde.WindowOperators;
import dev.halley.serde.WindowSerde;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.CumeDist;
import org.apache.spark.sql.catalyst.expressions.DenseRank;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FrameLessOffsetWindowFunction;
import org.apache.spark.sql.catalyst.expressions.Lag;
import org.apache.spark.sql.catalyst.expressions.Lead;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NTile;
import org.apache.spark.sql.catalyst.expressions.NthValue;
import org.apache.spark.sql.catalyst.expressions.OffsetWindowFunction;
import org.apache.spark.sql.catalyst.expressions.PercentRank;
import org.apache.spark.sql.catalyst.expressions.Rank;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SpecialFrameBoundary;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;

/** The window operators, and the functions that exist only over a window. */
final class WindowSerdes {
  private WindowSerdes() {}

  @Serde(of = WindowExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class Window extends RowOperatorSerdes.Fused<WindowExec> {
    /** Only a session that has turned constant folding off gets here. */
    @Unsupported(reason = "an end of a ROWS frame is not a literal, which Spark itself rejects")
    static boolean hasUnfoldedFrame(WindowExec window) {
      return holds(window, WindowSerdes::isUnfoldedFrame);
    }

    /** Older Sparks reject both while they analyze the query. */
    @Unsupported(reason = "Halley has no FILTER or DISTINCT for an aggregate over a window")
    static boolean picksRows(WindowExec window) {
      return holds(
          window,
          node ->
              node instanceof AggregateExpression call
                  && (call.filter().isDefined() || call.isDistinct()));
    }

    @Extracts
    @AcceptsTypes(value = ORDERED, kernel = Kernels.GROUP_KEY)
    static Input<List<Expr>> partition(WindowExec window) {
      return Inputs.expressions(window.partitionSpec());
    }

    @Extracts
    @AcceptsTypes(value = ORDERED, kernel = Kernels.SORT_KEY)
    static Input<List<SortKey>> order(WindowExec window) {
      return Inputs.sortKeys(window.orderSpec());
    }

    @Extracts
    static Input<List<WindowOperators.Function>> functions(WindowExec window) {
      return WindowInputs.functions(window);
    }

    @Extracts
    static Input<List<Expr>> results(WindowExec window) {
      return WindowInputs.results(window);
    }

    Operator convert(
        List<Expr> partition,
        List<SortKey> order,
        List<WindowOperators.Function> functions,
        List<Expr> results) {
      return WindowOperators.window(partition, order, functions, results);
    }

    @Override
    public OrderUse useOfOrder(WindowExec node, int child) {
      return holds(node, WindowSerdes::splitsTies) ? OrderUse.READS : OrderUse.PASSES_ON;
    }
  }

  @Serde(of = WindowGroupLimitExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class GroupLimit extends RowOperatorSerdes.RowByRow<WindowGroupLimitExec> {
    @Extracts
    @AcceptsTypes(value = ORDERED, kernel = Kernels.GROUP_KEY)
    static Input<List<Expr>> partition(WindowGroupLimitExec node) {
      return Inputs.expressions(node.partitionSpec());
    }

    @Extracts
    @AcceptsTypes(value = ORDERED, kernel = Kernels.SORT_KEY)
    static Input<List<SortKey>> order(WindowGroupLimitExec node) {
      return Inputs.sortKeys(node.orderSpec());
    }

    @Extracts
    static Input<Expr> rank(WindowGroupLimitExec node) {
      return Inputs.expression(node.rankLikeFunction());
    }

    @Extracts
    static int limit(WindowGroupLimitExec node) {
      return node.limit();
    }

    Operator convert(List<Expr> partition, List<SortKey> order, Expr rank, int limit) {
      return WindowOperators.groupLimit(partition, order, rank, limit);
    }
  }

  @Ignores(field = "children", reason = "a rank's children only repeat the window's order")
  abstract static class Ranking<T extends Expression> extends WindowSerde<T> {
    @Arguments
    static List<Expression> none(Expression rank) {
      return List.of();
    }

    /** Rows that tie share a rank, but not a tile. */
    @Override
    public boolean isBlindToOrder(T node) {
      return !(node instanceof NTile);
    }
  }

  @Serde(of = RowNumber.class, kernel = Kernels.ROW_NUMBER)
  abstract static class Numbering extends WindowSerde<RowNumber> {}

  @Serde(of = Rank.class, kernel = Kernels.RANK)
  abstract static class WithGaps extends Ranking<Rank> {}

  @Serde(of = DenseRank.class, kernel = Kernels.DENSE_RANK)
  abstract static class WithoutGaps extends Ranking<DenseRank> {}

  @Serde(of = PercentRank.class, kernel = Kernels.PERCENT_RANK)
  abstract static class Relative extends Ranking<PercentRank> {}

  @Serde(of = CumeDist.class, kernel = Kernels.CUME_DIST)
  abstract static class Cumulative extends WindowSerde<CumeDist> {}

  @Serde(of = NTile.class, kernel = Kernels.NTILE)
  abstract static class Tiling extends Ranking<NTile> {
    @Extracts
    static int buckets(NTile tile) {
      return (Integer) tile.buckets().eval(null);
    }
  }

  abstract static class Offset<T extends Expression> extends WindowSerde<T> {
    /** A null default may have any type, and is left out. */
    @Arguments
    static List<Expression> valueAndDefault(Expression node) {
      Expression value = ((OffsetWindowFunction) node).input();
      boolean hasDefault =
          node instanceof FrameLessOffsetWindowFunction
              && !(node.children().last() instanceof Literal literal && literal.value() == null);
      return hasDefault ? List.of(value, node.children().last()) : List.of(value);
    }

    /** That of {@code lag} is negative. */
    @Requires(reason = "the offset is null")
    static Optional<Integer> offset(Expression node) {
      return Optional.ofNullable((Integer) ((OffsetWindowFunction) node).offset().eval(null));
    }

    @Extracts
    static boolean ignoresNulls(Expression node) {
      return ((OffsetWindowFunction) node).ignoreNulls();
    }
  }

  @Serde(
      of = {Lead.class, Lag.class},
      kernel = Kernels.LEAD)
  @AcceptsTypes(CARRIED)
  @AcceptsTypes(value = CARRIED, arity = 2)
  abstract static class Shifting extends Offset<FrameLessOffsetWindowFunction> {}

  @Serde(of = NthValue.class, kernel = Kernels.NTH_VALUE)
  @AcceptsTypes(CARRIED)
  abstract static class Nth extends Offset<NthValue> {}

  private static boolean holds(WindowExec window, Predicate<Expression> test) {
    return Scala.list(window.expressions()).stream().anyMatch(each -> each.exists(test::test));
  }

  /** Whether it is an aggregate over a frame that may hold only some of the rows that tie. */
  private static boolean splitsTies(Expression expression) {
    return expression instanceof WindowExpression window
        && window.windowFunction() instanceof AggregateExpression
        && window.windowSpec().frameSpecification() instanceof SpecifiedWindowFrame frame
        && frame.frameType() instanceof RowFrame$
        && !frame.isUnbounded();
  }

  private static boolean isUnfoldedFrame(Expression expression) {
    return expression instanceof SpecifiedWindowFrame frame
        && frame.frameType() instanceof RowFrame$
        && !Stream.of(frame.lower(), frame.upper())
            .allMatch(
                end ->
                    end instanceof SpecialFrameBoundary
                        || (end instanceof Literal offset && offset.value() != null));
  }
}
