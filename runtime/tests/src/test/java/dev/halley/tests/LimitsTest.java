package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Queries that are far wider, deeper or longer than usual. */
class LimitsTest {
  private Differential sql;

  @BeforeEach
  void createTable() {
    sql = Differential.open();
    // Spark's generated code is slow to compile at these sizes, and has limits of its own.
    sql.set("spark.sql.codegen.wholeStage", false)
        .set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
    sql.run("CREATE TABLE t USING parquet AS SELECT id * 97 AS n FROM range(0, 100, 1, 1)");
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void twoThousandColumns() {
    sql.check(
        "SELECT /*+ REPARTITION(2, c0) */ "
            + repeat(2000, i -> "n + " + i + " AS c" + i, ", ")
            + " FROM t",
        Route.NATIVE);
  }

  @Test
  void fiveThousandBranches() {
    sql.check(
        "SELECT CASE "
            + repeat(5000, i -> "WHEN n = " + i + " THEN n DIV " + (i + 1), " ")
            + " END FROM t",
        Route.NATIVE);
  }

  @Test
  void fiftyThousandItemsInAList() {
    Object[] items = IntStream.range(0, 50_000).mapToObj(i -> 3L * i).toArray();
    sql.check(spark -> spark.table("t").select(functions.col("n").isin(items)), Route.NATIVE);
  }

  @Test
  void deeplyNestedConditionals() {
    sql.check(
        spark -> {
          Column nested = functions.col("n");
          for (int i = 0; i < 150; i++) {
            nested =
                functions.when(functions.col("n").equalTo(i * 97), i).otherwise(nested.plus(1));
          }
          return spark.table("t").select(nested.as("deep"));
        },
        Route.NATIVE);
  }

  @Test
  void cancellingStopsAJoinThatYieldsNothing() throws Exception {
    SparkSession spark = sql.spark();
    SparkContext context = spark.sparkContext();
    var running =
        CompletableFuture.runAsync(
            () ->
                spark
                    .sql(
                        "SELECT a.id FROM range(0, 9000000000, 1, 2) a JOIN range(100000) b ON a.id + b.id < 0")
                    .collect());
    while (!running.isDone()
        && context.statusTracker().getExecutorInfos()[0].numRunningTasks() < 2) {
      Thread.sleep(20);
    }
    while (!running.isDone()) {
      Thread.sleep(300);
      context.cancelAllJobs();
    }
    assertThat(assertThrows(ExecutionException.class, running::get))
        .hasMessageThat()
        .contains("cancel");
    // The join would hold both task slots for days.
    assertThat(
            CompletableFuture.supplyAsync(() -> spark.table("t").count()).get(2, TimeUnit.MINUTES))
        .isEqualTo(100);
  }

  private static String repeat(int count, IntFunction<String> each, String separator) {
    return IntStream.range(0, count).mapToObj(each).collect(joining(separator));
  }
}
