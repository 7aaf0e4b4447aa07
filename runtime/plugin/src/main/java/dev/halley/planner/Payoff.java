package dev.halley.planner;

import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.CollectMetricsExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SampleExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.ENSURE_REQUIREMENTS$;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeLike;
import org.apache.spark.sql.execution.python.ArrowEvalPythonExec;

/**
 * Keeps Spark's rows as rows where converting them would cost more than it saves. A connected run
 * of native operators pays when it starts from a native source, or holds an operator that does real
 * work on its rows, such as a join, an aggregate or a sort.
 *
 * <p>A run ends at an exchange, which is judged without its reader: see {@link Twins}.
 */
public final class Payoff {
  /** Spark's generated code runs these at about the cost of the conversion itself. */
  private static final List<Class<?>> LIGHT =
      List.of(
          ProjectExec.class,
          FilterExec.class,
          SampleExec.class,
          CollectMetricsExec.class,
          LimitExec.class,
          UnionExec.class,
          CoalesceExec.class,
          ArrowEvalPythonExec.class,
          ShuffleExchangeLike.class);

  private final Verdicts verdicts;
  private final Set<SparkPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private Payoff(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  /** Whether operators of this class do too little to pay for a conversion. */
  public static boolean isLight(Class<?> operator) {
    return LIGHT.stream().anyMatch(light -> light.isAssignableFrom(operator));
  }

  static void settle(Verdicts verdicts) {
    Payoff payoff = new Payoff(verdicts);
    verdicts.operators().forEach(payoff::settleRun);
    verdicts.operators().forEach(payoff::settleFilter);
  }

  /**
   * Spark reads a row's other columns only if the row passes, where a conversion reads them all.
   */
  private void settleFilter(SparkPlan operator) {
    if ((operator instanceof FilterExec || operator instanceof SampleExec)
        && !verdicts.isPromised(operator)
        && readsSparksRows(operator)) {
      verdicts.refuse(
          operator,
          reason(operator, "its input comes from Spark, so only the rows that pass are converted"));
    }
  }

  private boolean readsSparksRows(SparkPlan operator) {
    SparkPlan input = Partners.inputsOf(operator).get(0);
    return !verdicts.isNative(input)
        || (verdicts.isOpen(input) && input instanceof ProjectExec && readsSparksRows(input));
  }

  private void settleRun(SparkPlan top) {
    if (verdicts.isOpen(top)
        && verdicts.isNative(top)
        && !seen.contains(top)
        && !Registry.get().readsRows(top)) {
      List<SparkPlan> run = new ArrayList<>();
      if (!collect(top, run)) {
        String detail =
            "its input comes from Spark, and too little work follows to pay for converting it";
        run.forEach(operator -> verdicts.refuse(operator, reason(operator, detail)));
      }
    }
  }

  /** Adds an operator and those below it to its run, and returns whether any of them pays. */
  private boolean collect(SparkPlan operator, List<SparkPlan> run) {
    run.add(operator);
    seen.add(operator);
    boolean pays =
        verdicts.isPromised(operator) || !isLight(operator.getClass()) || feedsWork(operator);
    for (SparkPlan input : Partners.inputsOf(operator)) {
      if (input instanceof Exchange || !verdicts.isOpen(input)) {
        settleRun(input);
        pays |= verdicts.isNative(input);
      } else if (verdicts.isNative(input)) {
        pays |= collect(input, run);
      }
    }
    return pays;
  }

  /**
   * Spark adds a shuffle of its own accord for a join, an aggregate, a sort, a window or a limit.
   * The operator below it tells a limit, and an aggregate whose last stage must stay on Spark too.
   */
  private static boolean feedsWork(SparkPlan operator) {
    if (!(operator instanceof ShuffleExchangeLike shuffle)
        || !(shuffle.shuffleOrigin() instanceof ENSURE_REQUIREMENTS$)) {
      return false;
    }
    SparkPlan input = Partners.inputsOf(operator).get(0);
    return !(input instanceof LocalLimitExec)
        && !(input instanceof BaseAggregateExec aggregate
            && aggregate.aggregateExpressions().exists(Payoff::needsSparkToMerge));
  }

  private static Object needsSparkToMerge(AggregateExpression aggregate) {
    AggregateFunction function = aggregate.aggregateFunction();
    return function instanceof TypedImperativeAggregate<?>
        || Registry.get().function(function).filter(Registry::isNative).isEmpty();
  }

  private static Reason reason(SparkPlan operator, String detail) {
    return Reason.of(Reason.Code.INPUT, operator, detail)
        .remediedBy(
            new Remedy.Set(Settings.ALWAYS_CONVERT.key(), "true", "the query may be slower"));
  }
}
