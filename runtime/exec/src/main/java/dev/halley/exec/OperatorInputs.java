package dev.halley.exec;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/**
 * What a native operator reads. The engine hashes a join that Spark would have sorted for, so these
 * are not always its children.
 *
 * @param orderMatters whether the operator must give its rows in Spark's order
 * @param sortsProbe whether a join has taken over the sort of its probe side
 */
record OperatorInputs(List<Input> inputs, boolean orderMatters, boolean sortsProbe) {
  /**
   * One input.
   *
   * @param mustBeSorted whether the operator relies on the sort order that the plan claims
   */
  record Input(SparkPlan plan, boolean mustBeSorted) {}

  static OperatorInputs of(HalleyNode node, boolean mustBeSorted) {
    boolean sorted = mustBeSorted && node.outputOrdering().nonEmpty();
    boolean orderMatters = sorted || Decisions.isOrderSeen(node);
    if (node.sparkNode() instanceof SortMergeJoinExec join) {
      return ofMergeJoin(join, orderMatters);
    }
    boolean passesOn = sorted && !(node.sparkNode() instanceof SortExec);
    List<Input> inputs = new ArrayList<>();
    for (SparkPlan child : Scala.list(node.children())) {
      boolean required = node.requiredChildOrdering().apply(inputs.size()).nonEmpty();
      inputs.add(new Input(child, passesOn || required));
    }
    return new OperatorInputs(inputs, orderMatters, false);
  }

  /**
   * A table keeps the rows of each key in their order, so the build side needs no sort by the keys.
   * The probe side is better sorted by the join, which first drops the rows without a match.
   */
  private static OperatorInputs ofMergeJoin(SortMergeJoinExec join, boolean orderMatters) {
    boolean isFull = join.joinType() instanceof FullOuter$;
    int probe = join.joinType() instanceof RightOuter$ ? 1 : 0;
    boolean sortsProbe = false;
    List<Input> inputs = new ArrayList<>();
    for (SparkPlan child : Scala.list(join.children())) {
      boolean needsSort = orderMatters && (isFull || inputs.size() == probe);
      boolean skipsSort =
          child instanceof HalleyNode node
              && node.sparkNode() instanceof SortExec sort
              && (!orderMatters || (!isFull && sort.sortOrder().size() == join.leftKeys().size()));
      sortsProbe |= needsSort && skipsSort;
      inputs.add(
          skipsSort ? new Input(child.children().head(), false) : new Input(child, needsSort));
    }
    return new OperatorInputs(inputs, orderMatters, sortsProbe);
  }
}
