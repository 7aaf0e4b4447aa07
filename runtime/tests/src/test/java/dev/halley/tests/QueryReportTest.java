package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.report.RankedCause;
import dev.halley.testkit.Differential;
import dev.halley.testkit.HeardReports;
import dev.halley.testkit.Route;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What listeners, the log and the tab are told of queries that have run. */
class QueryReportTest {
  private final Differential sql =
      Differential.open()
          .run("CREATE TABLE t USING parquet AS SELECT id, id % 3 AS k FROM range(0, 9, 1, 1)");

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTyposExceptionHasNoFramesOfTheListener(boolean enabled) {
    sql.set("spark.halley.enabled", enabled);
    AnalysisException[] typo = new AnalysisException[1];
    ApplicationReport heard =
        HeardReports.during(
            sql.spark().sparkContext(),
            () ->
                typo[0] =
                    assertThrows(
                        AnalysisException.class, () -> sql.spark().sql("SELECT di FROM t")));
    assertThat(Throwables.getStackTraceAsString(typo[0])).doesNotContain("dev.halley.report");
    assertThat(heard.queries().stream().map(QueryReport::status))
        .containsExactly(QueryReport.Status.FAILED);
  }

  /** Sleeping sets a least time, which holds on a machine of any speed. */
  @Test
  void eachDispatchedFunctionIsChargedWithItsOwnTime() {
    UDF1<Long, Long> naps =
        id -> {
          Thread.sleep(20);
          return id;
        };
    sql.spark().udf().register("naps", naps, DataTypes.LongType);
    String query = "SELECT naps(id), timestamp_seconds(CAST(id AS DECIMAL(9, 2))) FROM t";
    sql.check(query, Route.dispatched("naps"));

    ApplicationReport heard =
        HeardReports.of(sql.spark(), "SELECT naps(id) FROM t WHERE id = 0", query);
    Map<String, Long> times = heard.queries().get(1).stages().get(0).dispatchMillis();
    assertThat(times.keySet()).containsExactly("naps", "timestamp_seconds");
    assertThat(times.get("naps")).isAtLeast(180L);
    RankedCause cause =
        heard.rootCauses().stream()
            .filter(each -> each.reasons().get(0).subject().equals("naps"))
            .findFirst()
            .orElseThrow();
    assertThat(cause.isDispatched()).isTrue();
    assertThat(cause.costs().stream().map(RankedCause.Cost::millis)).contains(times.get("naps"));
    assertThat(cause.costs()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void convertingRowsOrColumnsIsTimed(String format) {
    sql.run(
            "CREATE TABLE wide USING "
                + format
                + " AS SELECT id, repeat(id, 9) s FROM range(300000)")
        .set("spark.halley.operator.FileSourceScanExec.enabled", false)
        .set("spark.sql.parquet.enableVectorizedReader", false);
    RankedCause cause =
        HeardReports.of(sql.spark(), "SELECT max(s), sum(id) FROM wide").rootCauses().get(0);
    assertThat(cause.costs().get(0).conversionMillis()).isGreaterThan(0L);
  }

  @Test
  void commandsHaveNoReportAndAWriteHasOneCause() {
    assertThat(
            HeardReports.of(
                    sql.spark(),
                    "SHOW TABLES",
                    "CREATE TABLE copy (id BIGINT) USING csv",
                    "DESCRIBE t")
                .queries())
        .isEmpty();
    for (boolean planned : List.of(true, false)) {
      sql.set("spark.sql.optimizer.plannedWrite.enabled", planned);
      ApplicationReport heard = HeardReports.of(sql.spark(), "INSERT INTO copy SELECT id FROM t");
      assertThat(heard.queries()).hasSize(1);
      assertThat(heard.rootCauses()).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theQueryThatFillsACacheIsChargedWithItsPlan(boolean adaptive) {
    sql.set("spark.sql.adaptive.enabled", adaptive)
        .set("spark.halley.operator.SortExec.enabled", false);
    ApplicationReport heard =
        HeardReports.of(
            sql.spark(),
            "CACHE LAZY TABLE sorted AS SELECT * FROM t ORDER BY k",
            "SELECT sum(id) FROM sorted",
            "SELECT max(id) FROM sorted");
    RankedCause cause = heard.rootCauses().get(0);
    assertThat(cause.reasons().get(0).message()).contains("SortExec.enabled");
    assertThat(cause.costs().stream().map(RankedCause.Cost::query))
        .containsExactly(heard.queries().get(0));
    assertThat(cause.costs().get(0).isTimed()).isTrue();
    heard.queries().get(1).plan().assertNative();
  }

  /** Event logs outlive releases. This text must stay readable as it is. */
  @Test
  void aQueryAsVersionOneFirstStoredItIsRead() {
    QueryReport query =
        QueryReport.fromJson(
            """
            {"version": 1, "executionId": 7, "description": "old", "millis": 90,
             "stages": [{"stageId": 3, "taskMillis": 80, "operators": [1]}],
             "plan": {"explainOnly": false, "nodes": [
              {"id": 1, "kind": "SPARK", "name": "Range", "description": "[id]", "children": [], "subqueries": [],
               "causedBy": [], "dispatched": [], "reasons": [
                {"code": "CONDITION", "subject": "Range", "argument": null, "type": null, "detail": "no", "remedy": null}]}]}}
            """);
    assertThat(query.status()).isEqualTo(QueryReport.Status.ENDED);
    assertThat(new ApplicationReport(List.of(query), false).toString())
        .containsMatch(
            "(?s)native: 0 of 1.*spent 0.08 s.*Range: no\n +Nothing needs doing.*In query 7 .0.08 s.: old");
  }
}
