package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.exec.HalleyBroadcastExchangeExec;
import dev.halley.exec.HalleyDropUnmatchedExec;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.joins.EmptyHashedRelation$;
import org.apache.spark.sql.execution.joins.HashedRelation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A large table's broadcast waits for a smaller table's keys, and leaves out what cannot match. */
class UnmatchedBroadcastTest {
  private static final long PEOPLE = 300_000;
  private static final String PEOPLE_JOIN = " JOIN people p ON o.who = p.id";

  private static Differential sql;

  @BeforeAll
  static void createTables() {
    sql =
        Differential.open()
            .run(
                "CREATE TABLE people USING parquet AS SELECT nullif(id % 290000, 3) AS id, xxhash64(id) AS code, hex(xxhash64(-id)) AS name FROM range(0, 300000, 1, 2)",
                "CREATE TABLE orders USING parquet AS SELECT id AS n, nullif(id * 3, 9) AS who FROM range(0, 1000, 1, 2)",
                "CREATE TABLE lines USING parquet AS SELECT id % 1100 AS n, id AS line FROM range(0, 3000, 1, 1)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "BROADCAST(o) | lines l JOIN orders o USING (n) JOIN people p ON o.who = p.id | 998",
        "BROADCAST(o) | lines l LEFT JOIN orders o USING (n) LEFT JOIN people p ON o.who = p.id | 998",
        "BROADCAST(o) | lines l JOIN orders o USING (n) JOIN people p ON o.who = p.id AND l.line % 2 <> p.code | 998",
        "MERGE(l) | lines l LEFT JOIN orders o USING (n) SEMI JOIN people p ON o.who = p.id AND l.line <> p.code | 998",
        "MERGE(l) | lines l FULL JOIN orders o ON l.n = o.n ANTI JOIN people p ON o.who = p.id | 998",
        "MERGE(l) | lines l JOIN orders o USING (n) LEFT JOIN people p ON o.who = p.id AND l.line = p.code | 1996",
        "MERGE(l) | lines l JOIN orders o USING (n) JOIN people p ON o.who + 1 = p.id |",
        "MERGE(l) | lines l JOIN orders o USING (n) JOIN people p ON o.who <=> p.id |",
        "BROADCAST(l) | lines l JOIN orders o USING (n) JOIN people p ON o.who = p.id |",
      })
  void onlyRowsWithoutEffectAreDropped(String hint, String joins, Integer keys) {
    Outcome outcome =
        sql.check("SELECT /*+ BROADCAST(p), %s */ * FROM %s".formatted(hint, joins), Route.NATIVE);
    assertThat(held(outcome).stream().map(each -> keysHeld(each)).toList())
        .isEqualTo(keys == null ? List.of() : List.of(keys));
  }

  @Test
  void keysFromAUnionAreNotTraced() {
    String others =
        "(SELECT /*+ REPARTITION(2) */ who FROM orders) UNION ALL SELECT line FROM lines";
    String query = "SELECT /*+ BROADCAST(p) */ name FROM (" + others + ") o" + PEOPLE_JOIN;
    assertThat(held(sql.check(query, Route.NATIVE))).isEmpty();
  }

  @Test
  void itsSizeAndItsOrderStaySparks() {
    String query =
        "SELECT /*+ BROADCAST(p, o) */ collect_list(name) FROM lines JOIN orders o USING (n)"
            + PEOPLE_JOIN;
    HalleyBroadcastExchangeExec broadcast = held(sql.check(query, Route.NATIVE)).get(0);
    assertThat(keysHeld(broadcast)).isEqualTo(998);
    var waited = broadcast.runtimeStatistics();
    assertThat(waited.rowCount().get().longValue()).isEqualTo(PEOPLE - 2);
    try {
      Outcome whole =
          sql.set("spark.halley.shuffle.dropUnmatched", false).check(query, Route.NATIVE);
      assertThat(held(whole)).isEmpty();
      assertThat(broadcasts(whole).map(each -> each.runtimeStatistics()).toList()).contains(waited);
    } finally {
      sql.set("spark.halley.shuffle.dropUnmatched", true);
    }
  }

  @Test
  void noMatchAtAllLeavesTheOtherSidesRows() {
    Outcome outcome =
        sql.check(
            "SELECT /*+ BROADCAST(p, o) */ line, name FROM lines JOIN (SELECT n, -who - 1 AS who FROM orders) o USING (n) LEFT"
                + PEOPLE_JOIN,
            Route.NATIVE);
    assertThat(keysHeld(held(outcome).get(0))).isEqualTo(0);
  }

  @Test
  void aFailureOfTheSmallerTableEndsTheQuery() {
    sql.checkFails(
        "SELECT /*+ BROADCAST(p, o) */ name FROM lines JOIN (SELECT * FROM orders WHERE 9 / n > 0) o USING (n)"
            + PEOPLE_JOIN,
        Route.NATIVE,
        "DIVIDE_BY_ZERO");
  }

  private static Stream<HalleyBroadcastExchangeExec> broadcasts(Outcome outcome) {
    return Plans.all(outcome.plan(), HalleyBroadcastExchangeExec.class).stream();
  }

  private static List<HalleyBroadcastExchangeExec> held(Outcome outcome) {
    return broadcasts(outcome)
        .filter(each -> each.child() instanceof HalleyDropUnmatchedExec)
        .toList();
  }

  private static int keysHeld(HalleyBroadcastExchangeExec broadcast) {
    HashedRelation relation = broadcast.<HashedRelation>doExecuteBroadcast().value();
    return relation == EmptyHashedRelation$.MODULE$ ? 0 : relation.keys().size();
  }
}
