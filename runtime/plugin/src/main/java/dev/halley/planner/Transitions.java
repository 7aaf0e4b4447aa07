package dev.halley.planner;

import dev.halley.exec.HalleyArrowToRowExec;
import dev.halley.exec.HalleyBroadcastExchangeExec;
import dev.halley.exec.HalleyExec;
import dev.halley.exec.HalleyRowToArrowExec;
import dev.halley.exec.HalleyShuffleExchangeExec;
import dev.halley.exec.HalleyTakeExec;
import dev.halley.exec.HalleyTransition;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.exec.SmallResultToRowExec;
import dev.halley.exec.SmallStage;
import dev.halley.exec.cache.HalleyCacheSerializer;
import dev.halley.exec.cache.HalleyCacheToArrowExec;
import dev.halley.exec.python.HalleyShowRowsExec;
import dev.halley.exec.scan.HalleyScanExec;
import dev.halley.types.Types;
import dev.halley.version.SparkApi;
import java.util.List;
import org.apache.spark.sql.execution.ApplyColumnarRulesAndInsertTransitions;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.python.MapInBatchExec;

/** Makes sure that the engine reads only Halley's batches, and all other nodes only rows. */
final class Transitions {
  private static final long SMALL_RESULT_BYTES = 1 << 20;

  private Transitions() {}

  /** Replaces Spark's own batches, wherever a Halley node would read them, by Arrow's. */
  static SparkPlan connect(SparkPlan plan) {
    // Spark takes a reused broadcast for a source of batches, though its reader wants a relation.
    if (plan instanceof ColumnarToRowExec transition
        && PlanNodes.operatorOf(transition) instanceof HalleyBroadcastExchangeExec) {
      return connect(transition.child());
    }
    List<SparkPlan> children =
        Scala.list(plan.children()).stream()
            .map(Transitions::connect)
            .map(
                child ->
                    plan instanceof HalleyExec && plan.supportsColumnar()
                        ? toArrow(child)
                        : toRows(plan, asIfReused(plan, child)))
            .toList();
    return plan.withNewChildren(Scala.seq(children));
  }

  /**
   * Spark puts a transition over a reused shuffle, and none over the first, which can give rows
   * itself. Two stages that Spark runs as one would then differ, and both would run.
   */
  private static SparkPlan asIfReused(SparkPlan reader, SparkPlan child) {
    return !PlanNodes.isPlumbing(reader)
            && !reader.supportsColumnar()
            && child.supportsColumnar()
            && PlanNodes.operatorOf(child) instanceof HalleyShuffleExchangeExec
        ? new ColumnarToRowExec(child)
        : child;
  }

  private static SparkPlan toRows(SparkPlan reader, SparkPlan child) {
    if (!(child instanceof ColumnarToRowExec transition && givesArrow(transition.child()))) {
      return child;
    } else if (reader instanceof MapInBatchExec) {
      return new HalleyShowRowsExec(transition.child());
    }
    return WholeStageCodegenExec.isTooManyFields(child.conf(), child.schema())
            || mayNotGiveViews(transition.child())
            || !SparkApi.running().takesTransition(transition.child())
        ? new HalleyArrowToRowExec(transition.child())
        : child;
  }

  /** Spark's own scan of Parquet gives views of nested values too, so a native scan may. */
  private static boolean mayNotGiveViews(SparkPlan source) {
    return !(source instanceof HalleyScanExec scan && !scan.readsLines())
        && Scala.outputTypes(source).stream().anyMatch(type -> !Types.members(type).isEmpty());
  }

  private static SparkPlan toArrow(SparkPlan child) {
    if (child instanceof RowToColumnarExec transition) {
      return fromSpark(transition.child());
    }
    // Spark 4.0 feeds rows to any node that can give rows, as Halley's exchanges can.
    if (child instanceof ColumnarToRowExec transition && givesArrow(transition.child())) {
      return transition.child();
    }
    if ((child instanceof HalleyTransition && child.supportsColumnar()) || givesArrow(child)) {
      return child;
    }
    return fromSpark(child);
  }

  private static SparkPlan fromSpark(SparkPlan child) {
    return PlanNodes.operatorOf(child) instanceof InMemoryTableScanExec scan
            && PlanTags.isNative(scan)
        ? new HalleyCacheToArrowExec(child)
        : new HalleyRowToArrowExec(child);
  }

  /**
   * The plan that fills a cache ends in batches. Spark's own hold fewer types, and no size limit.
   */
  static SparkPlan finishCache(SparkPlan root) {
    return root instanceof RowToColumnarExec transition
            && HalleyCacheSerializer.makesBlocks(root.output(), root.conf())
        ? fromSpark(transition.child())
        : root;
  }

  /**
   * Generating and compiling code for a few last rows takes longer than the rest of their stage.
   */
  static SparkPlan finishSmallResult(SparkPlan root) {
    return root instanceof ColumnarToRowExec transition
            && givesArrow(transition.child())
            && (transition.child() instanceof HalleyTakeExec
                || SmallStage.readsAtMost(transition.child(), SMALL_RESULT_BYTES))
        ? new SmallResultToRowExec(transition.child())
        : root;
  }

  /**
   * Spark's union turns columnar when all its inputs are, and then forgets the partitioning that it
   * claims. So one that stays on Spark keeps reading rows.
   */
  static SparkPlan keepRows(SparkPlan plan) {
    if (!(plan instanceof UnionExec)) {
      return plan;
    }
    // Spark adds no transitions below one that is there already, so the whole subtree gets them
    // now.
    var below = new ApplyColumnarRulesAndInsertTransitions(Scala.seq(List.of()), true);
    return plan.mapChildren(
        child -> givesArrow(child) ? new ColumnarToRowExec(below.apply(child)) : child);
  }

  private static boolean givesArrow(SparkPlan plan) {
    return plan.supportsColumnar() && PlanNodes.operatorOf(plan) instanceof HalleyExec;
  }
}
