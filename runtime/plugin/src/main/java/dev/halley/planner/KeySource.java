package dev.halley.planner;

import dev.halley.exec.PartnerKeys;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.IntegralType;

/**
 * A node on the other side of a join that has every key which this side's rows could meet.
 *
 * @param keys the positions, among the join's keys, of those that the node has
 */
record KeySource(JoinSide side, SparkPlan node, List<Integer> keys) {
  /** The other side's input. */
  static Optional<KeySource> nearest(JoinSide side) {
    List<Integer> keys = plainKeys(side);
    return Optional.of(new KeySource(side, side.other().input(), keys))
        .filter(source -> !keys.isEmpty());
  }

  /** The lowest exchange or stage from which the first key comes up unchanged. */
  static Optional<KeySource> earliest(JoinSide side) {
    Optional<KeySource> found = Optional.empty();
    for (var at = nearest(side); at.isPresent(); at = at.get().below()) {
      if (at.get().node instanceof Exchange || at.get().node instanceof QueryStageExec) {
        found = at;
      }
    }
    return found;
  }

  private Optional<KeySource> below() {
    for (SparkPlan child : Scala.list(node.children())) {
      List<Integer> passed = keys.stream().filter(key -> passes(theirs(key), child)).toList();
      if (passed.contains(keys.get(0))) {
        return Optional.of(new KeySource(side, child, passed));
      }
    }
    return Optional.empty();
  }

  /** An outer join adds only nulls, which match nothing. */
  private boolean passes(Attribute key, SparkPlan child) {
    return child.outputSet().contains(key)
        && (node instanceof ProjectExec project
            ? Scala.list(project.projectList()).stream()
                .anyMatch(
                    each -> each instanceof Attribute same && same.exprId().equals(key.exprId()))
            : node instanceof FilterExec
                || node instanceof SortExec
                || node instanceof Exchange
                || node instanceof BaseJoinExec);
  }

  /** Once the node is a finished stage of Halley's. */
  PartnerKeys partnerKeys() {
    return new PartnerKeys(
        PlanNodes.operatorOf(node), columns(node, side.other()), columns(side.input(), side));
  }

  private Attribute theirs(int key) {
    return (Attribute) side.other().keys().get(key);
  }

  private List<Integer> columns(SparkPlan plan, JoinSide of) {
    var columns = Scala.list(plan.output()).stream().map(Attribute::exprId).toList();
    return keys.stream()
        .map(key -> columns.indexOf(((Attribute) of.keys().get(key)).exprId()))
        .toList();
  }

  /** The keys that are plain columns of a fixed size on both sides. */
  private static List<Integer> plainKeys(JoinSide side) {
    return IntStream.range(0, side.keys().size())
        .filter(key -> isPlain(side.keys().get(key)) && isPlain(side.other().keys().get(key)))
        .boxed()
        .toList();
  }

  private static boolean isPlain(Expression key) {
    return key instanceof Attribute
        && (key.dataType() instanceof IntegralType || key.dataType() instanceof DatetimeType);
  }
}
