package dev.halley.tests;

import static java.util.stream.Collectors.joining;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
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
    sql.set("spark.sql.analyzer.maxIterations", 1000);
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
  void pastTheLimitOfNestingTheOperatorStaysOnSpark() {
    String sum = "n" + " + n".repeat(1001);
    sql.check("SELECT " + sum.substring(" + n".length() * 2) + " FROM t", Route.NATIVE);
    sql.check("SELECT " + sum + " FROM t", Route.spark("nested more than 1000 deep"));
  }

  /** One batch of 100 rows holds 2.5 GB, in a projection, a shuffle and a sort. */
  @Test
  @Tag("slow")
  void moreThanTwoGibibytesOfStringsInOneBatch() {
    String wide = "SELECT n, repeat(string(n), 6500000) AS s FROM t";
    sql.check("SELECT sum(length(s)), max(crc32(s)) FROM (" + wide + ")", Route.NATIVE);
    sql.check(
        "SELECT sum(length(s)), max(crc32(s)) FROM (" + wide + " DISTRIBUTE BY n % 2 SORT BY s)",
        Route.NATIVE);
  }

  private static String repeat(int count, IntFunction<String> each, String separator) {
    return IntStream.range(0, count).mapToObj(each).collect(joining(separator));
  }

  @Test
  @Tag("slow")
  void pastTheLimitOfPartitionsTheShuffleStaysOnSpark() {
    sql.set("spark.sql.shuffle.partitions", (1 << 24) + 1)
        .check(
            "SELECT id % 3, count(*) FROM range(0, 5, 1, 2) GROUP BY 1",
            Route.spark("16,777,216 partitions"));
  }
}
