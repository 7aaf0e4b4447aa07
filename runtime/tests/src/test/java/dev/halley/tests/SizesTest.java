package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.apache.spark.sql.functions.expr;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Route;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sizes by which Spark cuts partitions and picks joins mean what they mean without Halley. */
class SizesTest {
  private static Differential sql;

  @BeforeAll
  static void createTable() {
    sql =
        Differential.open()
            .run("CREATE TABLE t USING parquet AS SELECT id FROM range(0, 40000, 1, 2)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "3 | id % 7, id % 2 = 0",
        "200 | id % 7, id % 2 = 0",
        "3 | md5(string(id)), nullif(repeat('a', id % 30), '')",
        "3 | sequence(int(id), int(id + id % 20)), map(id, array(string(id))), CAST(id AS DECIMAL(30, 2)) AS d",
        "50 | struct(id, array(struct(id % 2 = 0)), NULL)"
      })
  void aShuffleReportsSparksSizes(int partitions, String columns) {
    String query = "SELECT /*+ REPARTITION(%d, id) */ id, %s FROM t".formatted(partitions, columns);
    ShuffleQueryStageExec ours = stageOf(sql.check(query, Route.ACCELERATED).plan());
    ShuffleQueryStageExec sparks = stageOf(planOnSpark(query));

    assertThat(ours.getRuntimeStatistics()).isEqualTo(sparks.getRuntimeStatistics());
    assertThat((double) bytesOf(ours) / bytesOf(sparks)).isWithin(0.1).of(1);
    for (String metric : List.of("shuffleRecordsWritten", "recordsRead")) {
      assertThat(ours.plan().longMetric(metric).value()).isEqualTo(40000);
    }
  }

  @Test
  void aTableOfLargeArraysIsNotBroadcast() {
    try (Differential own = Differential.open()) {
      own.set("spark.sql.autoBroadcastJoinThreshold", -1)
          .set("spark.sql.adaptive.autoBroadcastJoinThreshold", "1m")
          .run(
              "CREATE TABLE a USING parquet AS SELECT id, array_repeat(id % 2, 200) AS items FROM range(1000)");
      SparkPlan plan =
          own.check("SELECT max(x.items), max(y.items) FROM a x JOIN a y USING (id)", Route.NATIVE)
              .plan();
      assertThat(Plans.halley(plan, SortMergeJoinExec.class)).hasSize(1);
    }
  }

  @Test
  void rangesAreEvenThoughFewPartitionsHaveRows() {
    sql.check(session -> skewed().selectExpr("sum(id)"), Route.NATIVE);
    List<Row> sizes = skewed().groupBy(expr("spark_partition_id()")).count().collectAsList();
    assertThat(sizes).hasSize(4);
    sizes.forEach(size -> assertThat(size.getLong(1)).isAtLeast(150));
  }

  private static Dataset<Long> skewed() {
    return sql.spark()
        .range(0, 600000, 1, 600)
        .where("id < 1000")
        .repartitionByRange(4, expr("xxhash64(id)"));
  }

  private static SparkPlan planOnSpark(String query) {
    return Engines.withoutHalley(
        sql.spark(),
        () -> {
          Dataset<Row> rows = sql.spark().sql(query);
          rows.collect();
          return rows.queryExecution().executedPlan();
        });
  }

  private static ShuffleQueryStageExec stageOf(SparkPlan plan) {
    return Plans.all(plan, ShuffleQueryStageExec.class).get(0);
  }

  private static long bytesOf(ShuffleQueryStageExec stage) {
    return Arrays.stream(stage.mapStats().get().bytesByPartitionId()).sum();
  }
}
