package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.exec.PlanTags;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Route;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the planner frees the order of a join, and where an interest in it comes from afar. */
class RowOrderTest {
  private Differential sql;

  @BeforeEach
  void createTables() {
    sql =
        Differential.open()
            .set("spark.sql.autoBroadcastJoinThreshold", -1)
            .set("spark.sql.shuffle.partitions", 1)
            .run(
                "CREATE TABLE l USING parquet AS SELECT id * 7 % 41 AS k, int(id) AS a FROM range(0, 60, 1, 1)",
                "CREATE TABLE r USING parquet AS SELECT id * 5 % 67 AS k, int(id) AS b FROM range(0, 200, 1, 1)",
                "CREATE TEMP VIEW j AS SELECT * FROM l JOIN r USING (k)");
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*), sum(a), max(string(b)), avg(CAST(a AS DECIMAL(20, 0))) FROM j",
        "SELECT a % 3, sum(b) FROM j GROUP BY 1",
        "SELECT k AS key, sum(b) FROM j GROUP BY k ORDER BY 2, key LIMIT 3",
        "SELECT a, b FROM j ORDER BY b, a",
        "SELECT sum(n) FROM (SELECT rank() OVER (PARTITION BY k ORDER BY a) AS n FROM j)",
        "SELECT first(a) FROM (SELECT /*+ REPARTITION(2) */ * FROM j) GROUP BY b",
        "SELECT count(*) FROM l FULL JOIN r USING (k)"
      })
  void nothingSortsForAJoinWhoseOrderIsUnseen(String query) {
    SparkPlan plan = sql.check(query, Route.NATIVE).plan();
    SparkPlan join = Plans.halley(plan, SortMergeJoinExec.class).get(0);
    assertThat(PlanTags.isOrderSeen(join)).isFalse();
    assertThat(
            Plans.halley(join, SortExec.class).stream()
                .map(sort -> sort.longMetric("numOutputRows").value())
                .toList())
        .containsExactly(0L, 0L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReusedExchangeServesItsMostDemandingReader(boolean adaptive) {
    String shared = "WITH s AS (SELECT /*+ REPARTITION(1, a) */ a + b AS n, a FROM j) ";
    sql.set("spark.sql.adaptive.enabled", adaptive);
    for (String readers :
        List.of(
            "SELECT array(max(n)) FROM s UNION ALL SELECT collect_list(n) FROM s",
            "SELECT collect_list(n), (SELECT max(n) FROM s) FROM s",
            "SELECT max(n), (SELECT collect_list(n) FROM s) FROM s")) {
      SparkPlan plan = sql.check(shared + readers, Route.NATIVE).plan();
      assertThat(Plans.all(plan, ReusedExchangeExec.class)).isNotEmpty();
    }
  }

  @Test
  void aCacheIsFilledInSparksOrder() {
    String groups = "SELECT b % 40 AS g, count(*) FROM j GROUP BY 1";
    List<Row> expected = onSpark("SELECT collect_list(g) FROM (" + groups + ")");
    sql.spark().sql(groups).cache().createOrReplaceTempView("cached");

    assertThat(sql.spark().sql("SELECT collect_list(g) FROM cached").collectAsList())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM l FULL JOIN r USING (k)",
        "SELECT b % 40 AS g, count(*) AS n FROM j GROUP BY 1",
        "SELECT /*+ REPARTITION(1, a) */ * FROM j"
      })
  void aFileIsWrittenInSparksOrder(String query, @TempDir Path folder) {
    String path = folder.resolve("out").toString();
    sql.check(query, Route.NATIVE);

    sql.spark().sql(query).write().parquet(path);

    assertThat(onSpark("SELECT * FROM parquet.`" + path + "`")).isEqualTo(onSpark(query));
  }

  @Test
  void aRandomSplitPicksSparksRows() {
    // A map cannot be sorted, so the split leaves it in the order that it came in.
    sql.check(
        session ->
            session.sql("SELECT a % 2, map(a, b) FROM j").randomSplit(new double[] {1, 1}, 7)[0],
        Route.ACCELERATED);
  }

  private List<Row> onSpark(String query) {
    return Engines.withoutHalley(sql.spark(), () -> sql.spark().sql(query).collectAsList());
  }
}
