package dev.halley.tests;

import static org.apache.spark.sql.functions.col;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code dropna}, which SQL cannot spell. */
class DropNullsTest {
  private static Differential sql;

  @BeforeAll
  static void open() {
    sql =
        Differential.open()
            .run(
                """
                CREATE TABLE t USING parquet AS SELECT id, if(id % 2 = 0, NULL, string(id)) AS s,
                  CASE id % 3 WHEN 0 THEN double('NaN') WHEN 1 THEN id END AS d,
                  CASE id % 5 WHEN 0 THEN float('NaN') WHEN 1 THEN NULL ELSE 1F END AS f,
                  if(id % 7 = 0, NULL, array(double('NaN'))) AS a
                FROM range(210)""");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
  void aNanCountsAsMissing(int enough) {
    sql.check(spark -> spark.table("t").na().drop(enough), Route.NATIVE);
  }

  @Test
  void itTakesHundredsOfColumns() {
    Column[] columns =
        IntStream.range(0, 500).mapToObj(i -> col("d").as("c" + i)).toArray(Column[]::new);
    sql.check(spark -> spark.table("t").select(columns).na().drop(), Route.NATIVE);
  }

  @Test
  void aValueIsEvaluatedOnlyWhileTooFewAreThere() {
    sql.check(spark -> either(spark, "1 DIV (id - 1)"), Route.NATIVE);
    sql.compare(spark -> either(spark, "1 DIV (id - 2)"), 0)
        .assertFailed("DIVIDE_BY_ZERO")
        .assertAgrees()
        .assertRoute(Route.NATIVE);
  }

  private static Dataset<?> either(SparkSession spark, String second) {
    return spark.table("t").selectExpr("s", second + " AS n").na().drop("all").select("s");
  }
}
