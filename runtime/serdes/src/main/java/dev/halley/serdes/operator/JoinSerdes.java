package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.ORDERED;
import static dev.halley.kernels.Kernels.JOIN_KEY;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Incompatible;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.GeneratedCode;
import dev.halley.exec.HalleyTwoPassJoinExec;
import dev.halley.exec.PlanTags;
import dev.halley.exec.SharedSubexpressions;
import dev.halley.serde.Expr;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.JoinKind;
import dev.halley.serde.JoinOperators;
import dev.halley.serde.Operator;
import dev.halley.serde.OrderUse;
import dev.halley.serde.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.catalyst.plans.Cross$;
import org.apache.spark.sql.catalyst.plans.ExistenceJoin;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.LeftSingle$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastNestedLoopJoinExec;
import org.apache.spark.sql.execution.joins.CartesianProductExec;
import org.apache.spark.sql.execution.joins.HashJoin;
import org.apache.spark.sql.execution.joins.ShuffledHashJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/** Spark's joins. */
final class JoinSerdes {
  private static final Map<Class<?>, JoinKind> KINDS =
      Map.of(
          Inner$.class, JoinKind.INNER,
          Cross$.class, JoinKind.INNER,
          LeftOuter$.class, JoinKind.LEFT_OUTER,
          RightOuter$.class, JoinKind.RIGHT_OUTER,
          FullOuter$.class, JoinKind.FULL_OUTER,
          LeftSingle$.class, JoinKind.LEFT_SINGLE,
          LeftSemi$.class, JoinKind.LEFT_SEMI,
          LeftAnti$.class, JoinKind.LEFT_ANTI,
          ExistenceJoin.class, JoinKind.EXISTENCE);

  private JoinSerdes() {}

  @AcceptsTypes(CARRIED)
  abstract static class AnyJoin<T extends SparkPlan> extends RowOperatorSerdes.Fused<T> {
    @Requires(reason = "its join type is not one that Halley knows")
    static Optional<JoinKind> kind(BaseJoinExec join) {
      return join instanceof BroadcastHashJoinExec hash && hash.isNullAwareAntiJoin()
          ? Optional.of(JoinKind.NULL_AWARE_ANTI)
          : Optional.ofNullable(KINDS.get(join.joinType().getClass()));
    }

    @Unsupported(reason = "its condition is not deterministic, and Halley may test a pair twice")
    static boolean conditionIsRandom(BaseJoinExec join) {
      return join.condition().isDefined() && !join.condition().get().deterministic();
    }

    @Extracts
    static Input<Optional<Expr>> condition(BaseJoinExec join, Settings settings) {
      return Inputs.optional(
          GeneratedCode.covers((SparkPlan) join)
              ? join.condition()
              : join.condition()
                  .map(test -> SharedSubexpressions.testedFirstIn(test, settings.sql())));
    }

    @Override
    public OrderUse useOfOrder(T node, int child) {
      JoinType type = ((BaseJoinExec) node).joinType();
      boolean onlyTestsRight =
          type instanceof LeftSemi$ || type instanceof LeftAnti$ || type instanceof ExistenceJoin;
      return onlyTestsRight && child == 1 ? OrderUse.IGNORES : OrderUse.PASSES_ON;
    }
  }

  abstract static class KeyedJoin<T extends SparkPlan> extends AnyJoin<T> {
    @Unsupported(
        reason =
            "Spark tests the parts of its condition in another order, since spark.sql.join.splitStreamedSideJoinCondition is on",
        remedy = "spark.sql.join.splitStreamedSideJoinCondition=false")
    static boolean splitsCondition(BaseJoinExec join, Settings settings) {
      return join.condition().isDefined()
          && settings.sparks("spark.sql.join.splitStreamedSideJoinCondition", false);
    }

    @Extracts
    @AcceptsTypes(value = ORDERED, kernel = JOIN_KEY)
    static Input<List<Expr>> leftKeys(BaseJoinExec join) {
      return Inputs.expressions(join.leftKeys());
    }

    @Extracts
    @AcceptsTypes(value = ORDERED, kernel = JOIN_KEY)
    static Input<List<Expr>> rightKeys(BaseJoinExec join) {
      return Inputs.expressions(join.rightKeys());
    }
  }

  abstract static class AnyHashJoin<T extends SparkPlan> extends KeyedJoin<T> {
    @Extracts
    static boolean buildLeft(HashJoin join) {
      return join.buildSide() instanceof BuildLeft$;
    }

    Operator convert(
        JoinKind kind,
        boolean buildLeft,
        List<Expr> leftKeys,
        List<Expr> rightKeys,
        Optional<Expr> condition) {
      return JoinOperators.hashJoin(kind, buildLeft, leftKeys, rightKeys, condition);
    }
  }

  @Serde(of = BroadcastHashJoinExec.class)
  abstract static class BroadcastHashJoin extends AnyHashJoin<BroadcastHashJoinExec> {}

  @Serde(of = ShuffledHashJoinExec.class)
  abstract static class ShuffledHashJoin extends AnyHashJoin<ShuffledHashJoinExec> {
    @Incompatible(
        reason =
            "the query depends on the order of its unmatched build rows, which Spark gives by the slots of its hash table")
    static boolean showsTableOrder(ShuffledHashJoinExec join) {
      JoinType type = join.joinType();
      return PlanTags.orderDecides(join)
          && (type instanceof FullOuter$
              || (buildLeft(join) ? type instanceof LeftOuter$ : type instanceof RightOuter$));
    }
  }

  @Serde(of = SortMergeJoinExec.class)
  abstract static class SortMergeJoin extends KeyedJoin<SortMergeJoinExec> {
    Operator convert(
        JoinKind kind, List<Expr> leftKeys, List<Expr> rightKeys, Optional<Expr> condition) {
      return JoinOperators.sortMergeJoin(kind, leftKeys, rightKeys, condition);
    }
  }

  @Serde(of = BroadcastNestedLoopJoinExec.class)
  abstract static class NestedLoopJoin extends AnyJoin<BroadcastNestedLoopJoinExec> {
    @Unsupported(reason = "Spark cannot broadcast the outer side of a scalar subquery's join")
    static boolean isImpossible(BroadcastNestedLoopJoinExec join) {
      return join.joinType() instanceof LeftSingle$ && buildLeft(join);
    }

    @Extracts
    static boolean buildLeft(BroadcastNestedLoopJoinExec join) {
      return join.buildSide() instanceof BuildLeft$;
    }

    Operator convert(JoinKind kind, boolean buildLeft, Optional<Expr> condition) {
      return JoinOperators.nestedLoopJoin(kind, buildLeft, condition);
    }

    @Override
    public SparkPlan createExec(BroadcastNestedLoopJoinExec join, Operator operator) {
      return keepsBroadcastRows(join)
          ? new HalleyTwoPassJoinExec(join, operator)
          : super.createExec(join, operator);
    }

    private static boolean keepsBroadcastRows(BroadcastNestedLoopJoinExec join) {
      JoinType type = join.joinType();
      boolean keepsLeft = !(type instanceof InnerLike || type instanceof RightOuter$);
      boolean keepsRight = type instanceof RightOuter$ || type instanceof FullOuter$;
      return buildLeft(join) ? keepsLeft : keepsRight;
    }
  }

  @Serde(of = CartesianProductExec.class)
  abstract static class CartesianProduct extends AnyJoin<CartesianProductExec> {
    Operator convert(JoinKind kind, Optional<Expr> condition) {
      return JoinOperators.nestedLoopJoin(kind, false, condition);
    }
  }
}
