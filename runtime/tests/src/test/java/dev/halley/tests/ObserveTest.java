package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code observe} gives Spark's metrics, and the rows stay in batches. */
class ObserveTest {
  private final Differential sql =
      Differential.open()
          .set("spark.halley.batchSize", 16)
          .run(
              "CREATE TABLE t USING parquet AS SELECT id, nullif(id % 7, 2) AS k, concat('a value that is long ', id) AS s,"
                  + " array(nullif(id % 3, 1)) AS v FROM range(0, 200, 1, 3)");

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theMetricsAreSparksWhereverTheyAreTaken(boolean adaptive) {
    sql.set("spark.sql.adaptive.enabled", adaptive);
    check(ObserveTest::observed, Route.NATIVE);
    check(rows -> observed(rows).groupBy("k").count(), Route.NATIVE);
    check(rows -> observed(rows.repartition(col("k"))).filter("k > 3"), Route.NATIVE);
    check(rows -> observed(rows).coalesce(1), Route.NATIVE);
    check(rows -> observed(rows.filter("id % 300 > 250")), Route.NATIVE);
    // Spark reads the rows twice, to find the bounds of the sort.
    check(rows -> observed(rows).sort("id"), Route.NATIVE);
    check(
        rows -> observed(rows).join(rows.sparkSession().range(3, 50, 9).hint("broadcast"), "id"),
        Route.NATIVE);
  }

  @Test
  void nestedValuesKeepTheirNulls() {
    check(
        rows ->
            rows.observe(
                "seen", expr("max(to_json(struct(v)))"), expr("sort_array(collect_set(v))")),
        Route.NATIVE);
  }

  @Test
  void codeThatStopsEarlyIsCountedAsOnSpark() {
    MapPartitionsFunction<Row, Long> first =
        rows -> List.of(rows.hasNext() ? rows.next().getLong(0) : -1).iterator();
    check(
        rows -> observed(rows).mapPartitions(first, Encoders.LONG()).toDF(),
        Route.spark("may stop early"));
  }

  @Test
  @Timeout(60)
  void anObservationHearsOfAWrite(@TempDir Path folder) throws InterruptedException {
    Observation observation = new Observation();
    sql.spark()
        .table("t")
        .observe(observation, expr("count(k) AS keys"), expr("sum(id) AS total"))
        .write()
        .parquet(folder.resolve("out").toString());
    assertThat(observation.getAsJava()).isEqualTo(Map.of("keys", 171L, "total", 19900L));
  }

  private static Dataset<Row> observed(Dataset<Row> rows) {
    return rows.observe(
        "seen",
        expr("count(*)"),
        expr("avg(k)"),
        expr("min(s)"),
        expr("sort_array(collect_set(k))"));
  }

  @SuppressWarnings("GuardedBy") // The method takes its own lock.
  private void check(UnaryOperator<Dataset<Row>> query, Route route) {
    List<Dataset<?>> runs = new ArrayList<>();
    sql.check(
        session -> {
          runs.add(query.apply(session.table("t")));
          return runs.get(runs.size() - 1);
        },
        route);
    var expected = runs.get(0).queryExecution().observedMetrics();
    assertThat(expected.contains("seen")).isTrue();
    assertThat(runs.get(1).queryExecution().observedMetrics()).isEqualTo(expected);
  }
}
