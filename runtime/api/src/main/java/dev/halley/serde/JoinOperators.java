package dev.halley.serde;

import dev.halley.annotations.Builds;
import dev.halley.proto.Join;
import dev.halley.proto.PlanNode;
import java.util.List;
import java.util.Optional;

/** Builds joins, for {@code convert}. Every expression reads the left columns, then the right. */
@Builds
public final class JoinOperators {
  private JoinOperators() {}

  public static Operator hashJoin(
      JoinKind kind,
      boolean buildLeft,
      List<Expr> leftKeys,
      List<Expr> rightKeys,
      Optional<Expr> condition) {
    return build(join(kind).setBuildLeft(buildLeft), leftKeys, rightKeys, condition);
  }

  /** Gives the rows in the order of Spark's sort-merge join, where that can be seen. */
  public static Operator sortMergeJoin(
      JoinKind kind, List<Expr> leftKeys, List<Expr> rightKeys, Optional<Expr> condition) {
    Join.Builder join = join(kind).setSortMerge(true).setBuildLeft(kind == JoinKind.RIGHT_OUTER);
    return build(join, leftKeys, rightKeys, condition);
  }

  public static Operator nestedLoopJoin(
      JoinKind kind, boolean buildLeft, Optional<Expr> condition) {
    return hashJoin(kind, buildLeft, List.of(), List.of(), condition);
  }

  private static Join.Builder join(JoinKind kind) {
    return Join.newBuilder().setKind(Join.Kind.valueOf(kind.name()));
  }

  private static Operator build(
      Join.Builder join, List<Expr> leftKeys, List<Expr> rightKeys, Optional<Expr> condition) {
    Encoder encoder = new Encoder();
    join.addAllLeftKeys(encoder.expressions(leftKeys));
    join.addAllRightKeys(encoder.expressions(rightKeys));
    condition.map(encoder::expression).ifPresent(join::setCondition);
    return encoder.operator(PlanNode.newBuilder().setJoin(join));
  }
}
