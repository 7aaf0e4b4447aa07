package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import org.apache.spark.sql.execution.SortExec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark's sort moves ties when it meets a null, so only a join without null keys can skip it. */
class NullFreeKeysTest {
  @ParameterizedTest
  @CsvSource({
    "'(SELECT k, v FROM t WHERE w > 0) l JOIN (SELECT k FROM t WHERE w < 5) r USING (k)', 0",
    "'(SELECT k, v FROM t WHERE w > 0) l LEFT JOIN (SELECT k FROM t WHERE w < 5) r USING (k)', 1",
    "'(SELECT /*+ BROADCAST(b) */ b.k, a.v FROM t a LEFT JOIN (SELECT k, v FROM t WHERE k > 9) b USING (v)) l LEFT JOIN (SELECT k FROM t WHERE w < 5) r USING (k)', 1"
  })
  void theOrderIsSparksWhicheverSortsRun(String join, int sortsThatRun) {
    try (Differential sql = Differential.open()) {
      Outcome outcome =
          sql.set("spark.sql.autoBroadcastJoinThreshold", -1)
              .run(
                  "CREATE TABLE t USING parquet AS SELECT nullif(id % 20, 3) AS k, id AS v, id % 7 AS w FROM range(0, 300, 1, 1)")
              .check("SELECT collect_list(v) FROM " + join, Route.NATIVE);
      assertThat(
              Plans.halley(outcome.plan(), SortExec.class).stream()
                  .filter(sort -> sort.longMetric("numOutputRows").value() > 0)
                  .count())
          .isEqualTo(sortsThatRun);
    }
  }
}
