package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.window.WindowExec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Aggregates and windows over more than ten times the memory limit. */
class AggregateMemoryTest {
  private final Differential sql =
      Differential.open()
          .set("spark.halley.memory.limit", "1m")
          .set("spark.sql.shuffle.partitions", 1)
          .run(
              "CREATE TEMP VIEW t AS"
                  + " SELECT id, id * 7919 % 150001 * 1000003 AS k FROM range(0, 200000, 1, 2)");

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void groupsThatDoNotFitAreSpilledAndSplitAgain() {
    assertSpills(
        BaseAggregateExec.class,
        """
        SELECT count(*), sum(n * lo), sum(total), bit_xor(hash(name, hi))
        FROM (
          SELECT repeat(CAST(k AS STRING), 8) AS name, count(*) AS n, min(id) AS lo, max(id) AS hi,
            sum(CAST(id AS DECIMAL(20, 2))) AS total
          FROM t GROUP BY 1)
        """);
  }

  @Test
  void theStageThatRemovesDuplicatesLetsNoneThrough() {
    assertSpills(BaseAggregateExec.class, "SELECT count(DISTINCT k), sum(id) FROM t");
  }

  @Test
  void privateBuffersAreSpilled() {
    assertSpills(
        BaseAggregateExec.class,
        "SELECT sum(middle) FROM (SELECT median(id) AS middle FROM t GROUP BY id % 20011)");
  }

  @Test
  void aFirstStageThatReducesNothingPassesRowsThrough() {
    int rows = 260_000;
    Outcome outcome =
        sql.set("spark.halley.memory.limit", "256m")
            .check(
                """
                SELECT sum(n * n), sum(most) FROM (
                  SELECT count(*) AS n, max(id) AS most FROM range(0, %d, 1, 1)
                  GROUP BY id * 7919 %% 230003 * 1000003)
                """
                    .formatted(rows),
                Route.NATIVE);
    assertThat(most(outcome, BaseAggregateExec.class, "numOutputRows")).isEqualTo(rows);
  }

  @Test
  void oneWindowPartitionIsSpilled() {
    sql.set("spark.halley.batchSize", 1000);
    assertSpills(
        WindowExec.class,
        """
        SELECT count(*), bit_xor(hash(id, text, a, b, c, d, e, f, g))
        FROM (
          SELECT id, text, sum(id) OVER w AS a, max(text) OVER () AS b, ntile(7) OVER w AS c,
            lag(text, 30000) OVER w AS d, lead(NULLIF(id % 5, 0), 2) IGNORE NULLS OVER w AS e,
            avg(id) OVER (ORDER BY id ROWS BETWEEN 3 PRECEDING AND 3 FOLLOWING) AS f,
            count(*) OVER (ORDER BY id RANGE BETWEEN 5 PRECEDING AND CURRENT ROW) AS g
          FROM (SELECT id, repeat(CAST(id AS STRING), 40) AS text FROM range(0, 60000, 1, 1))
          WINDOW w AS (ORDER BY id))
        """);
  }

  private void assertSpills(Class<?> operator, String query) {
    assertThat(most(sql.check(query, Route.NATIVE), operator, "spillSize")).isGreaterThan(0);
  }

  private static long most(Outcome outcome, Class<?> operator, String metric) {
    return Plans.halley(outcome.plan(), operator).stream()
        .mapToLong(node -> node.longMetric(metric).value())
        .max()
        .orElseThrow();
  }
}
