package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.exec.HalleyDropUnmatchedExec;
import dev.halley.exec.HalleyShuffleExchangeExec;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.util.List;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A large table's shuffle waits for the other side of its join, and leaves out what cannot match.
 */
class UnmatchedRowsTest {
  private static final String THRESHOLD = "spark.sql.autoBroadcastJoinThreshold";
  private static final String ADAPTIVE_THRESHOLD = "spark.sql.adaptive.autoBroadcastJoinThreshold";
  private static final String FEW = "(SELECT * FROM items WHERE size = 3)";
  private static final String SUM = "SELECT sum(sale) FROM sales JOIN " + FEW + " USING (k)";

  /** Ten items have size 3, and each of them has 20 sales. */
  private static final long MATCHED = 200;

  private static Differential sql;

  @BeforeAll
  static void createTables() {
    sql =
        Differential.open()
            .run(
                "CREATE TABLE sales USING parquet AS SELECT int(id) AS sale, nullif(id % 1000, 7) AS k, date_from_unix_date(int(id % 1000)) AS day FROM range(0, 20000, 1, 2)",
                "CREATE TABLE items USING parquet AS SELECT nullif(id, 8) AS k, date_from_unix_date(int(id)) AS day, id % 100 AS size FROM range(0, 1000, 1, 2)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @BeforeEach
  void shuffleEveryJoin() {
    sql.set(THRESHOLD, 1)
        .set(ADAPTIVE_THRESHOLD, 1)
        .set("spark.halley.shuffle.dropUnmatched", true);
  }

  @ParameterizedTest
  @CsvSource({
    "sales JOIN $ USING (k), 200",
    "$ JOIN sales USING (day), 200",
    "'sales JOIN $ USING (day, k)', 200",
    "sales s JOIN $ i ON s.k = i.k AND string(s.day) = string(i.day) AND sale <> size + 5, 200",
    "sales SEMI JOIN $ USING (k), 200",
    "$ SEMI JOIN sales USING (k), 200",
    "$ ANTI JOIN sales USING (k), 200",
    "$ LEFT JOIN sales USING (k), 200",
    "sales RIGHT JOIN $ USING (k), 200",
    "sales LEFT JOIN $ USING (k), ",
    "sales ANTI JOIN $ USING (k), ",
    "sales FULL JOIN $ USING (k), ",
    "sales s JOIN $ i ON s.k <=> i.k, ",
    "sales JOIN items USING (k), "
  })
  void onlyRowsWithoutEffectAreDropped(String join, Long shuffled) {
    String query = "SELECT count(*), sum(hash(*)) FROM " + join.replace("$", FEW);
    assertThat(shuffledAfterWaiting(sql.check(query, Route.NATIVE)))
        .isEqualTo(shuffled == null ? List.of() : List.of(shuffled));
  }

  @Test
  void anEmptySideLeavesNothing() {
    sql.check(SUM.replace("size = 3", "size % 2 = 5"), Route.NATIVE);
  }

  @Test
  void nothingWaitsWhereTheOrderIsSeen() {
    Outcome outcome = sql.check(SUM.replace("sum(sale)", "first(sale)"), Route.NATIVE);
    assertThat(shuffledAfterWaiting(outcome)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({THRESHOLD + ", -1", "spark.halley.shuffle.dropUnmatched, false"})
  void aSettingTurnsItOff(String key, String value) {
    assertThat(shuffledAfterWaiting(sql.set(key, value).check(SUM, Route.NATIVE))).isEmpty();
  }

  /** Spark would share the shuffle of sales, and with 100 KiB also a broadcast of what is left. */
  @ParameterizedTest
  @ValueSource(ints = {1, 100 << 10})
  void anotherReaderGetsAllItsRows(int afterShuffle) {
    String other = SUM.replace("size = 3", "size = 4");
    sql.set(ADAPTIVE_THRESHOLD, afterShuffle);
    Outcome apart =
        sql.check("SELECT (%s), (%s), count(*) FROM items".formatted(SUM, other), Route.NATIVE);
    assertThat(apart.plan().toString()).contains("HalleyDropUnmatched");
    assertThat(shuffledAfterWaiting(sql.check(SUM + " UNION ALL " + other, Route.NATIVE)))
        .isEmpty();
  }

  /** No stage ends after the wait has begun, because the subquery has run the other side. */
  @Test
  void aReusedSideDoesNotHoldItForEver() {
    sql.check(
        SUM + " WHERE sale < (SELECT 9 * count(*) FROM sales SEMI JOIN " + FEW + " USING (k))",
        Route.NATIVE);
  }

  /** The subquery starts late, and finds the other side of its join shuffled already. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT max(late) FROM (%s) GROUP BY k DIV 500",
        "SELECT /*+ BROADCAST(b) */ max(late) FROM sales JOIN (%s) b USING (k)"
      })
  @Timeout(120)
  void aStageThatWaitsForASubqueryDoesNotHoldItForEver(String outer) {
    String inner = "SELECT k, k + (%s) AS late FROM items JOIN %s USING (k)".formatted(SUM, FEW);
    sql.check(outer.formatted(inner), Route.NATIVE);
  }

  @Test
  void aFailureOfTheOtherSideEndsTheQuery() {
    sql.checkFails(SUM.replace("size = 3", "9 / size = 3"), Route.NATIVE, "DIVIDE_BY_ZERO");
  }

  @Test
  void aRowWithoutAMatchStillFails() {
    sql.checkFails(
        SUM.replace("FROM sales", "FROM (SELECT * FROM sales WHERE 9 / sale > 0)"),
        Route.NATIVE,
        "DIVIDE_BY_ZERO");
  }

  @Test
  void keysThatARetryCouldChangeAreNotUsed() {
    Outcome outcome =
        sql.check(
            SUM.replace(FEW, "(SELECT * FROM items WHERE size = 3 AND rand(1) < 0.5)"),
            Route.dispatched("rand"));
    assertThat(shuffledAfterWaiting(outcome)).containsExactly(19980L);
  }

  @Test
  void lostShufflesAreMadeAgain() {
    Outcome outcome =
        sql.check(
            "SELECT * FROM sales JOIN " + FEW + " USING (k, day) ORDER BY sale, k, day, size",
            Route.NATIVE);
    assertThat(shuffledAfterWaiting(outcome)).containsExactly(MATCHED);
    List<?> first = outcome.query().collectAsList();
    var tracker = (MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker();
    Plans.all(outcome.plan(), HalleyShuffleExchangeExec.class)
        .forEach(shuffle -> tracker.unregisterAllMapAndMergeOutput(shuffle.shuffleId()));
    assertThat(outcome.query().collectAsList()).isEqualTo(first);
  }

  private static List<Long> shuffledAfterWaiting(Outcome outcome) {
    return Plans.all(outcome.plan(), HalleyShuffleExchangeExec.class).stream()
        .filter(shuffle -> shuffle.child() instanceof HalleyDropUnmatchedExec)
        .map(shuffle -> shuffle.longMetric("numOutputRows").value())
        .toList();
  }
}
