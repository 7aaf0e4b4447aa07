package dev.halley.planner;

import dev.halley.exec.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.HashJoin;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/** One side of a join with keys. */
record JoinSide(BaseJoinExec join, boolean isLeft) {
  /** The sides whose rows have no effect unless their keys have a match. */
  static List<JoinSide> needingMatches(SparkPlan node) {
    if (!(node instanceof SortMergeJoinExec || node instanceof HashJoin)
        || (node instanceof BroadcastHashJoinExec hash && hash.isNullAwareAntiJoin())) {
      return List.of();
    }
    JoinSide left = new JoinSide((BaseJoinExec) node, true);
    JoinType type = left.join.joinType();
    if (type instanceof Inner$ || type instanceof LeftSemi$) {
      return List.of(left, left.other());
    } else if (type instanceof LeftOuter$ || type instanceof LeftAnti$) {
      return List.of(left.other());
    }
    return type instanceof RightOuter$ ? List.of(left) : List.of();
  }

  JoinSide other() {
    return new JoinSide(join, !isLeft);
  }

  List<Expression> keys() {
    return Scala.list(isLeft ? join.leftKeys() : join.rightKeys());
  }

  /** What gives its rows, below the sort that the join asks for, and the broadcast of a shuffle. */
  SparkPlan input() {
    SparkPlan input = isLeft ? join.left() : join.right();
    while (input instanceof SortExec
        || (input instanceof BroadcastExchangeExec broadcast
            && broadcast.child() instanceof ShuffleQueryStageExec)) {
      input = input.children().head();
    }
    return input;
  }
}
