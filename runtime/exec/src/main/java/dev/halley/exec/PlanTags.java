package dev.halley.exec;

import dev.halley.serde.Reason;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.SparkPlan;
import scala.jdk.javaapi.OptionConverters;

/**
 * Each operator's verdict, and whether its order is seen, in tags that follow the node's copies.
 */
public final class PlanTags {
  /** Why an operator stays on Spark: its own reasons, and those of its expressions. */
  public static final TreeNodeTag<Set<Reason>> FALLBACK_REASONS =
      new TreeNodeTag<>("halley.fallbackReasons");

  /** Present on an operator that runs natively, or will. */
  private static final TreeNodeTag<List<Dispatched>> ACCEPTED =
      new TreeNodeTag<>("halley.accepted");

  /** Whether anything depends on the order of an operator's rows. */
  private static final TreeNodeTag<Boolean> ORDER_IS_SEEN = new TreeNodeTag<>("halley.orderIsSeen");

  /** Present if a value, a choice of rows or a written file depends on that order. */
  private static final TreeNodeTag<Boolean> ORDER_DECIDES =
      new TreeNodeTag<>("halley.orderDecides");

  private PlanTags() {}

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

  /**
   * Whether the operator is Halley's, or is Spark's and has been accepted for conversion. A write
   * may still be refused as it runs.
   */
  public static boolean isNative(SparkPlan plan) {
    return (plan instanceof HalleyExec && reasons(plan).isEmpty())
        || plan.getTagValue(ACCEPTED).isDefined();
  }

  /** Notes who depends on the order of the operator's rows. Once it is seen, it stays so. */
  public static void noteOrder(SparkPlan plan, boolean isSeen) {
    if (!isOrderNoted(plan) || (isSeen && !isOrderSeen(plan))) {
      plan.setTagValue(ORDER_IS_SEEN, isSeen);
    }
  }

  public static void noteOrderDecides(SparkPlan plan) {
    plan.setTagValue(ORDER_DECIDES, true);
  }

  /** Whether more than the order of a final result depends on the order of the operator's rows. */
  public static boolean orderDecides(SparkPlan plan) {
    return plan.getTagValue(ORDER_DECIDES).isDefined();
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
}
