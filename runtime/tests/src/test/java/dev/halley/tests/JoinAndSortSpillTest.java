package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.io.IOException;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.ShuffledHashJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Each task sorts or joins over ten times the memory that the whole executor may use. */
@EnabledOnOs(OS.LINUX)
class JoinAndSortSpillTest {
  private static Differential sql;

  /** Six megabytes, which Spark takes for a few hundred bytes. A third of the keys are 0. */
  @BeforeAll
  static void createTable() {
    sql = Differential.open();
    sql.set("spark.halley.memory.limit", "96k")
        .set("spark.sql.adaptive.enabled", false)
        .set("spark.sql.shuffle.partitions", 4)
        .set("spark.sql.sources.fileCompressionFactor", 0.001)
        .set("spark.sql.autoBroadcastJoinThreshold", 250)
        .set("spark.sql.join.preferSortMergeJoin", false)
        .run(
            "CREATE TABLE wide USING parquet AS SELECT id,"
                + " if(id % 3 = 0, 0, nullif(id * 7919 % 20011, 5)) AS k,"
                + " lpad(id, 200, '-') AS text FROM range(30000)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @Test
  void sort() throws IOException {
    assertSpills(SortExec.class, "SELECT * FROM wide ORDER BY text DESC");
  }

  @Test
  void shuffledHashJoinWhoseSizeWasUnderstated() throws IOException {
    assertSpills(
        ShuffledHashJoinExec.class, "SELECT * FROM range(25000) r LEFT JOIN wide ON r.id = k");
  }

  @Test
  void fullJoinWithAHotKeyOnBothSides() throws IOException {
    assertSpills(
        SortMergeJoinExec.class,
        "SELECT /*+ MERGE(b) */ a.text, b.text FROM wide a"
            + " FULL JOIN (SELECT * FROM wide WHERE k <> 0 OR id < 10 OR k IS NULL) b"
            + " ON a.k = b.k AND a.id <= b.id");
  }

  /** Spark plans no sort between this join and the window. */
  @Test
  void joinKeepsTheOrderThatItClaims() throws IOException {
    assertSpills(
        SortMergeJoinExec.class,
        "SELECT /*+ MERGE(w) */ text, count(*) OVER (PARTITION BY r.id)"
            + " FROM range(25000) r JOIN wide w ON r.id = k");
  }

  private static void assertSpills(Class<?> operator, String query) throws IOException {
    SparkPlan plan = sql.check(query, Route.NATIVE).plan();
    assertThat(Plans.halley(plan, operator)).hasSize(1);
    assertThat(Plans.halley(plan, operator).get(0).longMetric("spillSize").value())
        .isGreaterThan(0);
    Leaks.assertNone();
  }
}
