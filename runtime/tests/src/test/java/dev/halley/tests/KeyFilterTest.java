package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A broadcast join drops rows early, below it, and only where nobody can tell. */
class KeyFilterTest {
  private static final int SALES = 2000;

  private static Differential sql;

  @BeforeAll
  static void createTables() {
    sql = Differential.open().set("spark.sql.autoBroadcastJoinThreshold", -1);
    table("sales", "id, id % 100 AS item, nullif(id % 20, 19) AS shop", SALES);
    table("stock", "id % 120 + 10 AS item, id % 7 AS shelf, id % 10 AS depot", 600);
    table("shops", "id AS shop, nullif(id % 10, 9) AS town", 18);
    table("branches", "id % 18 AS shop, id % 5 AS town", 36);
    table("chosen", "id + 3 AS key", 1);
  }

  private static void table(String name, String columns, int rows) {
    sql.run(
        "CREATE TABLE %s USING parquet AS SELECT %s FROM range(%d)".formatted(name, columns, rows));
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @Test
  void aScanDropsTheRowsThatMatchNothing() {
    Outcome outcome =
        sql.check(
            "SELECT /*+ BROADCAST(c) */ id FROM sales JOIN chosen c ON shop = key", Route.NATIVE);
    assertThat(scannedSales(outcome)).isEqualTo(SALES / 20);
  }

  @Test
  void aScanDropsTheRowsWhoseMatchMatchesNothing() {
    Outcome outcome = sql.check(snowflake("shops"), Route.NATIVE);
    assertThat(scannedSales(outcome)).isEqualTo(2 * SALES / 20);
  }

  @Test
  void aRowWithSeveralMatchesStaysIfAnyMayBeWanted() {
    sql.check(snowflake("branches"), Route.NATIVE);
  }

  private static String snowflake(String middle) {
    return """
        SELECT /*+ BROADCAST(m, c) */ id, town
        FROM sales s JOIN %s m ON s.shop = m.shop JOIN chosen c ON town = key
        """
        .formatted(middle);
  }

  @ParameterizedTest
  @ValueSource(strings = {"JOIN", "LEFT JOIN", "LEFT SEMI JOIN", "LEFT ANTI JOIN"})
  void aShuffledJoinSeesOnlyTheRowsThatAreWantedAbove(String kind) {
    assertNoRowIsWasted(sql.check(chain(kind, "shelf < id", "shop"), Route.NATIVE));
  }

  @Test
  void eitherSideOfAnInnerJoinIsFiltered() {
    assertNoRowIsWasted(sql.check(chain("JOIN", "shelf < id", "depot"), Route.NATIVE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LEFT JOIN", "RIGHT JOIN", "FULL JOIN"})
  void outerJoinsKeepTheirAnswers(String kind) {
    sql.check(chain(kind, "shelf < id", "shop"), Route.NATIVE);
    sql.check(chain(kind, "shelf < id", "depot"), Route.NATIVE);
    sql.check(chain(kind, "shelf < id", "coalesce(depot, shop)"), Route.NATIVE);
  }

  @Test
  void aConditionThatCanFailStillSeesEveryRow() {
    sql.checkFails(
        chain("JOIN", "shelf / (shop - 4) < 100", "shop"), Route.NATIVE, "DIVIDE_BY_ZERO");
  }

  private static String chain(String kind, String condition, String key) {
    return """
        SELECT /*+ BROADCAST(c) */ count(*), sum(id)
        FROM sales s %s stock t ON s.item = t.item AND %s JOIN chosen c ON %s = key
        """
        .formatted(kind, condition, key);
  }

  /** A scan counts the rows that it read, and the filter above it those that it passed on. */
  private static long scannedSales(Outcome outcome) {
    return rowsOfFirst(FilterExec.class, outcome);
  }

  private static void assertNoRowIsWasted(Outcome outcome) {
    long wanted = rowsOfFirst(BroadcastHashJoinExec.class, outcome);
    assertThat(wanted).isGreaterThan(0);
    assertThat(rowsOfFirst(SortMergeJoinExec.class, outcome)).isEqualTo(wanted);
  }

  private static long rowsOfFirst(Class<?> operator, Outcome outcome) {
    return Plans.halley(outcome.plan(), operator).get(0).longMetric("numOutputRows").value();
  }
}
