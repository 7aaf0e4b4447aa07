package dev.halley.planner;

import dev.halley.exec.Decisions;
import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import java.util.List;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;

/** The steps of planning: decide, which alone can say no; convert; and connect and check. */
final class Planner {
  private final Settings settings;

  Planner(Settings settings) {
    this.settings = settings;
  }

  /** Decides a whole plan afresh, and only tags it. */
  SparkPlan decide(SparkPlan plan) {
    Verdicts.of(plan, settings, false).record();
    noteOrder(plan);
    return plan;
  }

  /** Replaces the accepted operators of a stage, keeping to what was decided for the whole plan. */
  SparkPlan convert(SparkPlan original) {
    SparkPlan plan = PruningBroadcasts.rewrite(original, this::planAgain);
    Verdicts verdicts = Verdicts.of(plan, settings, true);
    verdicts.record();
    // A stage has its tags already. They were set with the whole plan in view.
    SparkPlan root = Decisions.operatorOf(plan);
    if (!Decisions.isPlumbing(root) && !Decisions.isOrderNoted(root)) {
      noteOrder(plan);
    }
    if (settings.get(Settings.EXPLAIN_ONLY)) {
      return plan;
    }
    try {
      return replace(plan, verdicts);
    } catch (RuntimeException e) {
      verdicts.refuseAll(Backstop.reasonFor(e, plan, settings));
      verdicts.record();
      return plan;
    }
  }

  /** Runs after Spark has inserted its transitions between rows and batches. */
  SparkPlan finish(SparkPlan plan) {
    SparkPlan connected = Transitions.connect(plan);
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
    } catch (RuntimeException e) {
      // Without its tag, an operator keeps Spark's order.
      Backstop.log(e, plan, settings);
    }
  }

  private SparkPlan planAgain(SparkPlan finished) {
    if (!settings.get(Settings.ENABLED)) {
      return finished;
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

  /** The last layer: an operator that falls back above native input must say why. */
  private void requireReasons(SparkPlan plan) {
    List<SparkPlan> children = Scala.list(plan.children());
    children.forEach(this::requireReasons);
    if (Decisions.isPlumbing(plan)
        || Decisions.isNative(plan)
        || !Decisions.reasons(plan).isEmpty()) {
      return;
    }
    boolean inputIsNative =
        children.stream().map(Decisions::operatorOf).allMatch(Decisions::isNative);
    if (inputIsNative && settings.get(Settings.STRICT)) {
      throw new IllegalStateException(
          Reason.nameOf(plan)
              + " falls back to Spark, and nothing recorded why ("
              + Settings.STRICT.key()
              + " is on)");
    }
    Decisions.refuse(plan, List.of(Reason.of(Reason.Code.UNEXPLAINED, plan, "is not supported")));
  }
}
