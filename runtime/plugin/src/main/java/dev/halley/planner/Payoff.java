package dev.halley.planner;

import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeLike;

/**
 * Keeps Spark's rows as rows where converting them would cost more than it saves. A connected run
 * of native operators pays when it starts from a native source, or holds an operator that does real
 * work on its rows, such as a join, an aggregate or a sort.
 */
final class Payoff {
  /** Spark's generated code runs these at about the cost of the conversion itself. */
  private static final List<Class<?>> LIGHT =
      List.of(
          ProjectExec.class,
          FilterExec.class,
          LimitExec.class,
          UnionExec.class,
          CoalesceExec.class,
          ShuffleExchangeLike.class);

  private Payoff() {}

  static void settle(Verdicts verdicts) {
    Set<SparkPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (SparkPlan top : verdicts.operators()) {
      if (verdicts.isNative(top) && !seen.contains(top)) {
        List<SparkPlan> run = new ArrayList<>();
        collect(top, verdicts, run);
        seen.addAll(run);
        if (run.stream().noneMatch(operator -> pays(operator, verdicts))) {
          run.forEach(operator -> verdicts.refuse(operator, reasonFor(operator)));
        }
      }
    }
  }

  private static void collect(SparkPlan operator, Verdicts verdicts, List<SparkPlan> run) {
    run.add(operator);
    if (verdicts.isOpen(operator)) {
      Partners.inputsOf(operator).stream()
          .filter(verdicts::isNative)
          .forEach(input -> collect(input, verdicts, run));
    }
  }

  private static boolean pays(SparkPlan operator, Verdicts verdicts) {
    return !verdicts.isOpen(operator)
        || verdicts.isPromised(operator)
        || LIGHT.stream().noneMatch(light -> light.isInstance(operator));
  }

  private static Reason reasonFor(SparkPlan operator) {
    return Reason.of(
            Reason.Code.INPUT,
            operator,
            "its input comes from Spark, and too little work follows to pay for converting it")
        .remediedBy(
            new Remedy.Set(Settings.ALWAYS_CONVERT.key(), "true", "the query may be slower"));
  }
}
