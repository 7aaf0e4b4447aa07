package dev.halley.planner;

import dev.halley.serde.Settings;
import java.util.function.BiFunction;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Where Halley enters Spark's planning.
 *
 * <p>Under adaptive execution a columnar rule sees one stage at a time, and never the first plan.
 * So the whole plan is decided in a preparation rule that only tags, and the columnar rule converts
 * each stage by those tags. Without adaptive execution, the columnar rule does both.
 */
public final class HalleyRules extends ColumnarRule {
  private final SparkSession session;

  private HalleyRules(SparkSession session) {
    this.session = session;
  }

  public static void inject(SparkSessionExtensions extensions) {
    extensions.injectQueryStagePrepRule(session -> new Step(session, "decide", Planner::decide));
    extensions.injectQueryStagePrepRule(session -> new Step(session, "hold", Planner::hold));
    extensions.injectColumnar(HalleyRules::new);
  }

  static boolean areIn(org.apache.spark.sql.classic.SparkSession session) {
    return session.sessionState().columnarRules().exists(HalleyRules.class::isInstance);
  }

  @Override
  public Rule<SparkPlan> preColumnarTransitions() {
    return new Step(session, "convert", Planner::convert);
  }

  @Override
  public Rule<SparkPlan> postColumnarTransitions() {
    return new Step(session, "finish", Planner::finish);
  }

  private static final class Step extends Rule<SparkPlan> {
    private final SparkSession session;
    private final String name;
    private final BiFunction<Planner, SparkPlan, SparkPlan> step;

    Step(SparkSession session, String name, BiFunction<Planner, SparkPlan, SparkPlan> step) {
      this.session = session;
      this.name = name;
      this.step = step;
    }

    @Override
    public String ruleName() {
      return "dev.halley." + name;
    }

    @Override
    public SparkPlan apply(SparkPlan plan) {
      return step.apply(new Planner(new Settings(session.sessionState().conf())), plan);
    }
  }
}
