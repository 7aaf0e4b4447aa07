package dev.halley.exec;

import com.google.protobuf.Message;
import dev.halley.engine.NativeLibrary;
import dev.halley.proto.Aggregate;
import dev.halley.proto.Expression;
import dev.halley.proto.PlanNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SortOrder$;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SortPrefixUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/**
 * What a native operator reads. The engine hashes a join or an aggregate that Spark would have
 * sorted for, so these are not always its children.
 *
 * @param orderMatters whether the operator must give its rows in Spark's order
 * @param step the operator's first step, which has been told how its inputs arrive
 */
record OperatorInputs(List<Input> inputs, boolean orderMatters, PlanNode step) {

  /**
   * One input.
   *
   * @param mustBeSorted whether the operator relies on the sort order that the plan claims
   */
  record Input(SparkPlan plan, boolean mustBeSorted) {}

  static OperatorInputs of(HalleyNode node, boolean mustBeSorted) {
    boolean sorted = mustBeSorted && node.outputOrdering().nonEmpty();
    boolean orderMatters = sorted || PlanTags.isOrderSeen(node);
    PlanNode.Builder step = node.operator().steps().get(0).toBuilder();
    if (node.sparkNode() instanceof SortMergeJoinExec join) {
      return ofMergeJoin(join, orderMatters, step);
    }
    if (!orderMatters
        && node.sparkNode() instanceof SortAggregateExec aggregate
        && isNeedlessSort(aggregate.child())) {
      step.getAggregateBuilder().setGrouping(Aggregate.Grouping.HASHED);
      Input unsorted = new Input(aggregate.child().children().head(), false);
      return new OperatorInputs(List.of(unsorted), false, step.build());
    }
    if (followsRadixSort(node.sparkNode())) {
      if (step.hasSort()) {
        step.getSortBuilder().setRadix(true);
      } else {
        step.getAggregateBuilder().setRadix(true);
      }
    }
    boolean passesOn = sorted && !(node.sparkNode() instanceof SortExec);
    List<Input> inputs = new ArrayList<>();
    for (SparkPlan child : Scala.list(node.children())) {
      boolean required = node.requiredChildOrdering().apply(inputs.size()).nonEmpty();
      inputs.add(new Input(child, passesOn || required));
    }
    return new OperatorInputs(inputs, orderMatters, step.build());
  }

  /** Spark sorts for an aggregate such as the max of a string, which the engine can hash. */
  private static boolean isNeedlessSort(SparkPlan input) {
    return input instanceof HalleyNode node
        && node.sparkNode() instanceof SortExec
        && !PlanTags.isOrderSeen(node);
  }

  /**
   * A table keeps the rows of each key in their order, so the build side needs no sort by the keys.
   * The probe side is better sorted by the join, which first drops the rows without a match.
   */
  private static OperatorInputs ofMergeJoin(
      SortMergeJoinExec join, boolean orderMatters, PlanNode.Builder step) {
    boolean isFull = join.joinType() instanceof FullOuter$;
    int probe = join.joinType() instanceof RightOuter$ ? 1 : 0;
    List<Input> inputs = new ArrayList<>();
    for (SparkPlan child : Scala.list(join.children())) {
      boolean isProbe = inputs.size() == probe;
      boolean canFail = !isFull && canFailAsItStreams(child);
      boolean needsSort = canFail || (orderMatters && (isFull || isProbe));
      boolean skipsSort =
          child instanceof HalleyNode node
              && node.sparkNode() instanceof SortExec sort
              && (!orderMatters
                  || (!isFull
                      && sort.sortOrder().size() == join.leftKeys().size()
                      && !followsRadixSort(sort)));
      if (isProbe) {
        step.getJoinBuilder().setProbeCanFail(canFail).setSortsProbe(needsSort && skipsSort);
      } else {
        step.getJoinBuilder().setBuildCanFail(canFail);
      }
      inputs.add(
          skipsSort ? new Input(child.children().head(), false) : new Input(child, needsSort));
    }
    return new OperatorInputs(inputs, orderMatters, step.build());
  }

  /** Whether a sorted input may fail after it has given some rows. */
  private static boolean canFailAsItStreams(SparkPlan input) {
    SparkPlan operator = PlanNodes.operatorOf(input);
    if (PlanNodes.sparkNode(operator) instanceof SortExec || operator instanceof Exchange) {
      return false;
    }
    return !(operator instanceof HalleyNode node)
        || node.operator().steps().stream().anyMatch(OperatorInputs::canFail)
        || Scala.list(node.children()).stream().anyMatch(OperatorInputs::canFailAsItStreams);
  }

  private static boolean canFail(Object part) {
    if (part instanceof Expression expression) {
      return NativeLibrary.canFail(expression);
    }
    Collection<?> parts =
        part instanceof Message message
            ? message.getAllFields().values()
            : part instanceof List<?> list ? list : List.of();
    return parts.stream().anyMatch(OperatorInputs::canFail);
  }

  /** Whether Spark sorts by radix, which moves ties when it meets a null, and that can be seen. */
  private static boolean followsRadixSort(SparkPlan operator) {
    List<SortOrder> keys = List.of();
    if (operator instanceof SortExec sort && sort.conf().enableRadixSort()) {
      keys = Scala.list(sort.sortOrder());
    } else if (operator instanceof ObjectHashAggregateExec aggregate) {
      // This sorter does not read the setting.
      keys =
          Scala.list(aggregate.groupingExpressions()).stream()
              .map(
                  key ->
                      SortOrder$.MODULE$.apply(
                          key.toAttribute(), Ascending$.MODULE$, Scala.seq(List.of())))
              .toList();
    }
    return keys.size() == 1
        && new Nullability(Scala.list(operator.children().head().output()))
            .narrowAll(keys.get(0).child())
            .nullable()
        && !NullFreeColumns.include(operator.children().head(), keys.get(0).child())
        && SortPrefixUtils.canSortFullyWithPrefix(keys.get(0))
        && PlanTags.isOrderSeen(PlanNodes.operatorOf(operator.children().head()));
  }
}
