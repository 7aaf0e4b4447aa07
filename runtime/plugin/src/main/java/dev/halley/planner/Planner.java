package dev.halley.planner;

import dev.halley.exec.PlanNodes;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import java.util.List;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;

/** Plans in three steps: decide, convert, and connect. Only the first can refuse an operator. */
final class Planner {
  private final Settings settings;

  Planner(Settings settings) {
    this.settings = settings;
  }

  /** Decides a whole plan afresh, and only tags it. */
  SparkPlan decide(SparkPlan plan) {
    CacheFills.note(plan);
    noteOrder(plan);
    Verdicts.of(plan, settings, false).record();
    return plan;
  }

  /**
   * Under adaptive execution, holds back and releases the shuffles that can lose rows by waiting.
   */
  SparkPlan hold(SparkPlan plan) {
    if (!settings.get(Settings.ENABLED) || Availability.problem().isPresent()) {
      return plan;
    }
    try {
      return UnmatchedRows.settle(plan, settings);
    } catch (RuntimeException | LinkageError e) {
      Backstop.log(e, plan, settings);
      return plan;
    }
  }

  /** Replaces the accepted operators of a stage, keeping to what was decided for the whole plan. */
  SparkPlan convert(SparkPlan original) {
    CacheFills.note(original);
    SparkPlan plan = PruningBroadcasts.rewrite(original, this::planAgain);
    // A stage has its tags already. They were set with the whole plan in view.
    SparkPlan root = PlanNodes.operatorOf(plan);
    if (!PlanNodes.isPlumbing(root) && !PlanTags.isOrderNoted(root)) {
      noteOrder(plan);
    }
    Verdicts verdicts = Verdicts.of(plan, settings, true);
    verdicts.record();
    if (settings.get(Settings.EXPLAIN_ONLY)) {
      return plan;
    }
    try {
      return replace(plan, verdicts);
    } catch (RuntimeException | LinkageError e) {
      verdicts.refuseAll(Backstop.reasonFor(e, plan, settings));
      verdicts.record();
      return plan;
    }
  }

  /** Runs after Spark has inserted its transitions between rows and batches. */
  SparkPlan finish(SparkPlan plan) {
    SparkPlan connected =
        Transitions.finishSmallResult(Transitions.finishCache(Transitions.connect(plan)));
    requireReasons(connected);
    Redaction.remember(connected, settings.sql());
    return connected;
  }

  private void noteOrder(SparkPlan plan) {
    if (!settings.get(Settings.ENABLED) || Availability.problem().isPresent()) {
      return;
    }
    try {
      RowOrder.note(plan, Registry.get());
    } catch (RuntimeException | LinkageError e) {
      // Without its tag, an operator keeps Spark's order.
      Backstop.log(e, plan, settings);
    }
  }

  private SparkPlan planAgain(SparkPlan finished) {
    if (!settings.get(Settings.ENABLED)) {
      return decide(finished);
    }
    return QueryExecution.prepareExecutedPlan(
        finished.session(), decide(new SparkForms().of(finished)));
  }

  private static SparkPlan replace(SparkPlan plan, Verdicts verdicts) {
    List<SparkPlan> children =
        Scala.list(plan.children()).stream().map(child -> replace(child, verdicts)).toList();
    SparkPlan node = plan.withNewChildren(Scala.seq(children));
    return verdicts.replacement(plan, node).orElseGet(() -> Transitions.keepRows(node));
  }

  /**
   * Gives a reason to any fallback that has none. Above native input, strict mode throws instead.
   */
  private void requireReasons(SparkPlan plan) {
    List<SparkPlan> children = Scala.list(plan.children());
    children.forEach(this::requireReasons);
    if (PlanNodes.isPlumbing(plan)
        || PlanTags.isNative(plan)
        || !PlanTags.reasons(plan).isEmpty()) {
      return;
    }
    boolean inputIsNative =
        children.stream().map(PlanNodes::operatorOf).allMatch(PlanTags::isNative);
    if (inputIsNative && settings.get(Settings.STRICT)) {
      throw new IllegalStateException(
          Reason.nameOf(plan)
              + " falls back to Spark, and nothing recorded why ("
              + Settings.STRICT.key()
              + " is on)");
    }
    PlanTags.refuse(plan, List.of(Reason.of(Reason.Code.UNEXPLAINED, plan, "is not supported")));
  }
}
