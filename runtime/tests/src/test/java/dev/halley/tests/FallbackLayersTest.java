package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.halley.HalleyExtensions;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import dev.halley.testkit.Differential;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ExtendedMode$;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.runtime.BoxedUnit;

class FallbackLayersTest {
  private static final String TABLE =
      "CREATE TABLE t USING parquet AS SELECT id, CAST(id AS DECIMAL(9, 2)) AS m FROM range(9)";

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anExpressionsReasonsReachItsOperatorBeforeAndAfterExecution(boolean adaptive) {
    try (Differential sql = Differential.open()) {
      sql.set("spark.sql.adaptive.enabled", adaptive)
          .set(Settings.DISPATCHER.key(), false)
          .run(TABLE);
      String query = "SELECT max(timestamp_seconds(m)) FROM t";
      String reason = "timestamp_seconds: argument 1 is decimal(9,2)";
      assertThat(explain(sql.spark().sql(query))).contains(reason);

      Outcome outcome = sql.check(query, Route.spark(reason));
      assertThat(explain(outcome.query())).contains(reason);
      SparkPlan partial = Plans.all(outcome.plan(), HashAggregateExec.class).get(0);
      Set<Reason> reasons = partial.getTagValue(PlanTags.FALLBACK_REASONS).get();
      assertThat(reasons.stream().map(Reason::code).toList())
          .containsExactly(Reason.Code.TYPE, Reason.Code.DISABLED);
      assertThat(Plans.halley(outcome.plan(), HashAggregateExec.class)).hasSize(1);
    }
  }

  @Test
  void anOperatorWithoutASerdeSaysSo() {
    try (Differential sql = Differential.open()) {
      sql.run(TABLE)
          .check(
              "SELECT count(*) FROM t GROUP BY id, session_window(timestamp_seconds(id), '1 second')",
              Route.spark("session_window: Halley cannot merge rows into sessions"));
    }
  }

  @Test
  void strictModeThrowsWhenARuleFallsBackWithoutAReason() {
    SparkSession spark = withFaultyRule();
    IllegalStateException error =
        assertThrows(IllegalStateException.class, () -> spark.range(3).collect());
    assertThat(error)
        .hasMessageThat()
        .contains("Project falls back to Spark, and nothing recorded why");
  }

  @Test
  void otherwiseTheOperatorIsCalledUnsupported() {
    SparkSession spark = withFaultyRule();
    spark.conf().set(Settings.STRICT.key(), false);
    Dataset<Long> query = spark.range(3);
    assertThat(query.collectAsList()).containsExactly(0L, 1L, 2L);
    assertThat(explain(query)).contains("Project is not supported");
  }

  @Test
  void strictModeIsOffByDefault() {
    assertThat(new Settings(new org.apache.spark.sql.internal.SQLConf()).get(Settings.STRICT))
        .isFalse();
  }

  private static String explain(Dataset<?> query) {
    return query.queryExecution().explainString(ExtendedMode$.MODULE$);
  }

  /** Rules that run after the transitions go in reverse order, so the faulty one precedes ours. */
  private static SparkSession withFaultyRule() {
    LocalSpark.shared();
    SparkSession spark =
        SparkSession.builder()
            .withExtensions(
                extensions -> {
                  new HalleyExtensions().apply(extensions);
                  extensions.injectColumnar(session -> new AddsSparkProject());
                  return BoxedUnit.UNIT;
                })
            .create();
    SparkSession.setActiveSession(spark);
    return spark;
  }

  private static final class AddsSparkProject extends ColumnarRule {
    @Override
    public Rule<SparkPlan> postColumnarTransitions() {
      return new Rule<>() {
        @Override
        public SparkPlan apply(SparkPlan plan) {
          List<NamedExpression> columns = List.copyOf(Scala.list(plan.output()));
          return new ProjectExec(Scala.seq(columns), plan);
        }
      };
    }
  }
}
