package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import com.google.common.collect.Range;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples and pivots that only the DataFrame API can ask for. */
class DataFrameOperatorsTest {
  private static final String WHOLE_STAGE = "spark.sql.codegen.wholeStage";

  private final Differential sql =
      Differential.open()
          .set("spark.halley.batchSize", 16)
          .run(
              "CREATE TABLE t USING parquet AS SELECT id, id % 7 AS k, array(string(id)) AS v FROM range(0, 200, 1, 3)");

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSampleWithReplacementRepeatsSparksRows(boolean wholeStage) {
    sql.set(WHOLE_STAGE, wholeStage);
    for (double fraction : new double[] {0, 0.3, 1, 45}) {
      sql.check(session -> session.table("t").sample(true, fraction, -5), Route.NATIVE);
    }
    sql.check(session -> session.range(0, 90, 1, 9).sample(true, 2, 1).limit(70), Route.NATIVE);
  }

  @Test
  void aRandomSplitHasSparksParts() {
    for (int part : new int[] {0, 1, 2}) {
      sql.check(
          session -> session.table("t").randomSplit(new double[] {1, 2, 5}, 11)[part],
          Route.NATIVE);
    }
  }

  @Test
  void aSampleWithoutASeedRepeatsItself() {
    Dataset<Row> sample = sql.spark().table("t").sample(0.5);
    List<Row> rows = sample.collectAsList();
    assertThat(rows.size()).isIn(Range.open(40, 160));
    assertThat(sample.collectAsList()).isEqualTo(rows);
  }

  /** Spark then retries the stages above it too. */
  @Test
  void aSampleOfShuffledRowsIsIndeterminateWhereSparksIs() {
    sql.set(WHOLE_STAGE, false);
    Dataset<Row> sample = sql.spark().table("t").repartition(3, col("k")).sample(0.5, 1);
    assertThat(sample.queryExecution().toRdd().outputDeterministicLevel())
        .isEqualTo(DeterministicLevel.INDETERMINATE());
  }

  @Test
  void aPivotFindsItsOwnValues() {
    sql.check(
        session -> session.table("t").groupBy(expr("id % 3")).pivot("k").sum("id"), Route.NATIVE);
  }

  @Test
  void aWidePivotStaysWithinASmallLimit() {
    sql.set("spark.halley.batchSize", 8192).set("spark.halley.memory.limit", "16m");
    List<Object> keys = LongStream.range(0, 300).<Object>mapToObj(key -> key).toList();
    Function<SparkSession, Dataset<?>> query =
        session ->
            session
                .range(0, 20000, 1, 2)
                .groupBy(expr("id div 3"))
                .pivot(expr("id % 311"), keys)
                .sum("id")
                .selectExpr("hash(*)");
    sql.check(query, Route.NATIVE);
  }

  @Test
  void aPivotThatListsAValueTwiceStaysOnSpark() {
    List<Object> keys = List.of(1L, 2L, 2L);
    sql.compare(session -> session.table("t").groupBy().pivot("k", keys).count(), 0)
        .assertAgrees()
        .assertRoute(Route.spark("lists a value twice"));
  }
}
