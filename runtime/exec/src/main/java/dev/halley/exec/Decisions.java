package dev.halley.exec;

import dev.halley.serde.Reason;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.BaseSubqueryExec;
import org.apache.spark.sql.execution.ColumnarToRowTransition;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.RowToColumnarTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import scala.jdk.javaapi.OptionConverters;

/** What the planner decided for each operator, kept in tags that follow the node's copies. */
public final class Decisions {
  /** Why an operator stays on Spark: its own reasons, and those of its expressions. */
  public static final TreeNodeTag<Set<Reason>> FALLBACK_REASONS =
      new TreeNodeTag<>("halley.fallbackReasons");

  /** Present on an operator that runs natively, or will. */
  private static final TreeNodeTag<List<Dispatched>> ACCEPTED =
      new TreeNodeTag<>("halley.accepted");

  /** Whether anything depends on the order of an operator's rows. */
  private static final TreeNodeTag<Boolean> ORDER_IS_SEEN = new TreeNodeTag<>("halley.orderIsSeen");

  private Decisions() {}

  /** An expression that the dispatcher runs, and why no kernel does. */
  public record Dispatched(String function, List<Reason> reasons) implements Serializable {}

  public static void accept(SparkPlan plan, List<Dispatched> dispatched) {
    plan.unsetTagValue(FALLBACK_REASONS);
    plan.setTagValue(ACCEPTED, List.copyOf(dispatched));
  }

  public static void refuse(SparkPlan plan, Collection<Reason> reasons) {
    plan.unsetTagValue(ACCEPTED);
    plan.setTagValue(FALLBACK_REASONS, Collections.unmodifiableSet(new LinkedHashSet<>(reasons)));
  }

  public static Set<Reason> reasons(SparkPlan plan) {
    return OptionConverters.toJava(plan.getTagValue(FALLBACK_REASONS)).orElse(Set.of());
  }

  public static List<Dispatched> dispatched(SparkPlan plan) {
    return OptionConverters.toJava(plan.getTagValue(ACCEPTED)).orElse(List.of());
  }

  /** Whether the operator is Halley's, or is Spark's and has been accepted for conversion. */
  public static boolean isNative(SparkPlan plan) {
    return plan instanceof HalleyExec || plan.getTagValue(ACCEPTED).isDefined();
  }

  /** Notes who depends on the order of the operator's rows. Once it is seen, it stays so. */
  public static void noteOrder(SparkPlan plan, boolean isSeen) {
    if (!isOrderNoted(plan) || (isSeen && !isOrderSeen(plan))) {
      plan.setTagValue(ORDER_IS_SEEN, isSeen);
    }
  }

  public static boolean isOrderNoted(SparkPlan plan) {
    return plan.getTagValue(ORDER_IS_SEEN).isDefined();
  }

  /**
   * True, unless the planner has proved that nothing depends on the order of the operator's rows.
   */
  public static boolean isOrderSeen(SparkPlan plan) {
    return OptionConverters.toJava(plan.getTagValue(ORDER_IS_SEEN)).orElse(true);
  }

  /** Spark's own form of an operator, whichever engine runs it. */
  public static SparkPlan sparkNode(SparkPlan plan) {
    return plan instanceof HalleyExec halley ? halley.sparkNode() : plan;
  }

  /** Whether the node only holds or connects operators. */
  public static boolean isPlumbing(SparkPlan plan) {
    return plan instanceof AdaptiveSparkPlanExec
        || plan instanceof QueryStageExec
        || plan instanceof AQEShuffleReadExec
        || plan instanceof ReusedExchangeExec
        || plan instanceof WholeStageCodegenExec
        || plan instanceof InputAdapter
        || plan instanceof ColumnarToRowTransition
        || plan instanceof RowToColumnarTransition
        || plan instanceof BaseSubqueryExec;
  }

  /** The operator whose rows a node gives: the node itself, or the one inside its plumbing. */
  public static SparkPlan operatorOf(SparkPlan plan) {
    return inside(plan).map(Decisions::operatorOf).orElse(plan);
  }

  private static Optional<SparkPlan> inside(SparkPlan plan) {
    if (plan instanceof QueryStageExec stage) {
      return Optional.of(stage.plan());
    }
    if (plan instanceof ReusedExchangeExec reused) {
      return Optional.of(reused.child());
    }
    return isPlumbing(plan)
        ? OptionConverters.toJava(plan.children().headOption())
        : Optional.empty();
  }
}
