package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.exec.HalleyBroadcastExchangeExec;
import dev.halley.exec.HalleyOperatorExec;
import dev.halley.exec.HalleyShuffleExchangeExec;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Route;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark does with exchanges, it must go on doing with Halley's. */
class ExchangesTest {
  private static final String ADAPTIVE = "spark.sql.adaptive.enabled";
  private static final String JOIN = "SELECT f.id, d.name FROM facts f JOIN dims d ON f.k = d.k";

  private Differential sql;

  @BeforeEach
  void createTables() {
    sql = Differential.open();
    sql.run(
        "CREATE TABLE facts USING parquet AS SELECT id, IF(id < 5000, 0, id % 20) AS k FROM range(0, 6000, 1, 4)",
        "CREATE TABLE dims USING parquet AS SELECT id AS k, id % 10 AS name FROM range(0, 20, 1, 1)");
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void smallPartitionsAreCoalesced() {
    SparkPlan plan = sql.check("SELECT k, count(*) FROM facts GROUP BY k", Route.NATIVE).plan();
    assertThat(Plans.all(plan, AQEShuffleReadExec.class).get(0).hasCoalescedPartition()).isTrue();
  }

  @Test
  void aSkewedPartitionIsSplit() {
    sql.set("spark.sql.autoBroadcastJoinThreshold", -1)
        .set("spark.sql.files.maxPartitionBytes", "8k")
        .set("spark.sql.adaptive.skewJoin.skewedPartitionFactor", 2)
        .set("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "1k")
        .set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "1k");
    SparkPlan plan = sql.check(JOIN, Route.NATIVE).plan();
    assertThat(
            Plans.all(plan, AQEShuffleReadExec.class).stream()
                .anyMatch(AQEShuffleReadExec::hasSkewedPartition))
        .isTrue();
  }

  @Test
  void aJoinTurnsIntoABroadcastOnceItsSideIsKnownToBeSmall() {
    sql.set("spark.sql.autoBroadcastJoinThreshold", -1)
        .set("spark.sql.adaptive.autoBroadcastJoinThreshold", "4k");
    assertThat(Plans.halley(sql.check(JOIN, Route.NATIVE).plan(), BroadcastHashJoinExec.class))
        .hasSize(1);
  }

  @Test
  void statisticsCountRowsAndNotBlocks() {
    SparkPlan plan =
        sql.check(
                "SELECT count(*) FROM (SELECT /*+ REPARTITION(2, id) */ id FROM facts)",
                Route.NATIVE)
            .plan();
    HalleyShuffleExchangeExec first = Plans.all(plan, HalleyShuffleExchangeExec.class).get(1);
    assertThat(first.runtimeStatistics().rowCount().get().longValue()).isEqualTo(6000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void equalExchangesRunOnce(boolean adaptive) {
    sql.set(ADAPTIVE, adaptive).set("spark.sql.autoBroadcastJoinThreshold", -1);
    String query =
        "WITH g AS (SELECT k, sum(id) AS s FROM facts GROUP BY k) SELECT * FROM g a JOIN g b USING (k)";
    assertThat(Plans.all(sql.check(query, Route.NATIVE).plan(), ReusedExchangeExec.class))
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void dynamicPruningReadsSparksPartitionsAndSharesTheBroadcast(boolean adaptive) {
    sql.set(ADAPTIVE, adaptive)
        .run(
            "CREATE TABLE parted USING parquet PARTITIONED BY (k) AS SELECT * FROM facts WHERE id > 5900");
    String query =
        "SELECT /*+ BROADCAST(d) */ p.id FROM parted p JOIN dims d ON p.k = d.k WHERE d.name = 3";
    SparkPlan plan = sql.check(query, Route.NATIVE).plan();
    SparkPlan sparks =
        Engines.withoutHalley(
            sql.spark(),
            () -> {
              Dataset<?> oracle = sql.spark().sql(query);
              oracle.collect();
              return oracle.queryExecution().executedPlan();
            });
    assertThat(partitionsRead(Plans.all(sparks, FileSourceScanExec.class))).isEqualTo(2);
    assertThat(partitionsRead(Plans.halley(plan, FileSourceScanExec.class))).isEqualTo(2);
    assertThat(Plans.all(plan, HalleyBroadcastExchangeExec.class)).hasSize(1);
  }

  @Test
  void everyNodeReportsRowsTimeAndSpill() {
    SparkPlan plan =
        sql.check("SELECT name, sum(id) FROM (" + JOIN + ") GROUP BY name ORDER BY 2", Route.NATIVE)
            .plan();
    for (SparkPlan node : Plans.nodes(plan).filter(PlanTags::isNative).toList()) {
      assertThat(Scala.list(node.metrics().keys().toSeq())).contains("nativeTime");
      assertThat(node.children().isEmpty() || node.metrics().contains("spillSize")).isTrue();
      assertWithMessage(node.nodeName())
          .that(node.longMetric("numOutputRows").value())
          .isGreaterThan(0);
    }
    assertThat(Plans.all(plan, HalleyOperatorExec.class).get(0).longMetric("numOutputRows").value())
        .isEqualTo(10);
    assertThat(plan.toJSON()).isNotEmpty();
  }

  private static long partitionsRead(List<? extends SparkPlan> scans) {
    return scans.stream()
        .filter(scan -> scan.metrics().contains("numPartitions"))
        .mapToLong(scan -> scan.longMetric("numPartitions").value())
        .sum();
  }
}
