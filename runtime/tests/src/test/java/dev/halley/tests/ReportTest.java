package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.halley.report.Node;
import dev.halley.report.Report;
import dev.halley.report.RootCause;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.spark.sql.execution.ExplainMode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
  private static final String SECONDS =
      "SELECT k, max(timestamp_seconds(price)), count(*) FROM t GROUP BY k";
  private static final String DISPATCHER = "spark.halley.dispatcher.enabled";

  private final Differential sql =
      Differential.open()
          .run(
              "CREATE TABLE t USING parquet AS SELECT id, id % 3 AS k, CAST(id AS DECIMAL(10, 2)) AS price FROM range(0, 9, 1, 1)");

  @AfterEach
  void close() {
    sql.close();
  }

  private Report plan(String query) {
    return Report.of(sql.spark().sql(query));
  }

  private static List<String> names(Report report, List<Integer> ids) {
    return ids.stream().map(id -> report.node(id).name()).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"simple", "extended", "formatted"})
  void explainStartsWithTheCauseAndItsFix(String mode) {
    sql.set(DISPATCHER, false);
    String text =
        sql.spark().sql(SECONDS).queryExecution().explainString(ExplainMode.fromString(mode));
    assertThat(text.substring(text.indexOf("(Halley)")))
        .containsMatch(
            "(?s)operators (is|are) native.*Cause 1.*timestamp_seconds: argument 1 is decimal\\(10,2\\).*Fix: set "
                + DISPATCHER
                + "=true.*SPARK .*ColumnarToRow.*native .*Scan parquet");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theCauseIsTheSameBeforeAndAfterTheRun(boolean adaptive) {
    sql.set(DISPATCHER, false).set("spark.sql.adaptive.enabled", adaptive);
    List<RootCause> after =
        sql.check(SECONDS, Route.spark("timestamp_seconds")).report().rootCauses();
    assertThat(after).hasSize(1);
    assertThat(after.get(0).reasons().stream().map(Reason::subject).distinct())
        .containsExactly("timestamp_seconds");
    assertThat(plan(SECONDS).rootCauses()).isEqualTo(after);
  }

  @Test
  void aDispatchedExpressionShowsItsRoute() {
    Report report = sql.check(SECONDS, Route.dispatched("timestamp_seconds")).report();
    assertThat(report.summary()).contains("1 dispatched expression and 1 row/column transition");
    assertThat(report.toString())
        .containsMatch(
            "dispatched to Spark's code: timestamp_seconds\n.*argument 1 is decimal\\(10,2\\)");
    report.assertNative();
  }

  @Test
  void anOperatorThatFollowsItsInputPointsAtIt() {
    sql.set("spark.halley.operator.RangeExec.enabled", false);
    Report report = plan("SELECT id + 1 FROM range(9) WHERE id > 2");
    RootCause cause = report.rootCauses().get(0);
    assertThat(report.rootCauses()).hasSize(1);
    assertThat(names(report, cause.operators())).containsExactly("Range");
    assertThat(names(report, cause.followers())).containsExactly("Project", "Filter");
    assertThat(report.toString()).contains("see Range (3)");
    assertThat(assertThrows(AssertionError.class, report::assertNative))
        .hasMessageThat()
        .contains("RangeExec.enabled=true");
  }

  @Test
  void aJoinPointsAtItsBroadcast() {
    sql.set("spark.halley.operator.BroadcastExchangeExec.enabled", false);
    Report report =
        sql.check("SELECT a.id FROM t a JOIN t b ON a.id = b.k", Route.spark("BroadcastExchange"))
            .report();
    Node join =
        report.nodes().stream()
            .filter(node -> node.name().equals("BroadcastHashJoin"))
            .findFirst()
            .orElseThrow();
    assertThat(names(report, join.causedBy())).containsExactly("BroadcastExchange");
  }

  @Test
  void subqueriesAreReportedAndReusedPlansCountOnce() {
    sql.set(DISPATCHER, false);
    String subquery = "(SELECT max(timestamp_seconds(price)) FROM t)";
    Report report =
        sql.check(
                "SELECT id, %1$s FROM t WHERE timestamp_seconds(id) < %1$s".formatted(subquery),
                Route.spark("decimal"))
            .report();
    assertThat(report.nodes().stream().filter(node -> node.kind() == Node.Kind.REUSED).count())
        .isGreaterThan(0);
    assertThat(report.rootCauses().get(0).operators()).hasSize(1);
  }

  @Test
  void halleyBeingOffIsOneCause() {
    sql.set("spark.halley.enabled", false);
    Report report = plan(SECONDS);
    assertThat(report.rootCauses()).hasSize(1);
    assertThat(report.rootCauses().get(0).operators()).hasSize(report.operatorCount());
    assertThat(report.toString()).contains("Fix: set spark.halley.enabled=true");
  }

  @Test
  void writesAndCachedScansHaveReasons() {
    sql.run("CREATE TABLE copy (id BIGINT) USING parquet");
    Report write = plan("INSERT INTO copy SELECT id + 1 FROM t");
    assertThat(write.nativeOperators()).isNotEmpty();
    ReasonsTest.assertExplained("a write", write);
    sql.run("CACHE TABLE t");
    Report cached = plan("SELECT id FROM t");
    assertThat(cached.toString()).contains("Scan In-memory table");
    assertThat(cached.summary()).startsWith("1 of 1 operator is native");
    ReasonsTest.assertExplained("a cached scan", cached);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void explainOnlyRunsOnSparkAndReportsWhatHalleyWouldDo(boolean adaptive) {
    sql.set("spark.sql.adaptive.enabled", adaptive);
    Report real = sql.check(SECONDS, Route.ACCELERATED).report();
    sql.set("spark.halley.explainOnly", true);
    Outcome trial = sql.compare(SECONDS, 0).assertAgrees();
    assertThat(trial.plan().toString()).doesNotContain("Halley");
    assertThat(trial.report().summary()).contains("would be native");
    assertThat(trial.report().nodes()).isEqualTo(real.nodes());
    assertThat(real.explainOnly()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SHOW TABLES", "CREATE TABLE other (id INT) USING parquet", "SET a=b"})
  void aCommandHasNothingToFallBack(String command) {
    Report report = plan(command);
    assertThat(report.toString()).startsWith("This is a command");
    assertThat(report.rootCauses()).isEmpty();
    assertThrows(AssertionError.class, report::assertNative);
  }

  @ParameterizedTest
  @ValueSource(strings = {SECONDS, "SELECT array(id), k FROM t"})
  void transitionsHaveTheNamesThatThePlanGivesThem(String query) {
    sql.set(DISPATCHER, false).set("spark.sql.adaptive.enabled", false);
    Outcome outcome = sql.compare(query, 0).assertAgrees();
    assertThat(
            outcome.report().nodes().stream()
                .filter(
                    node -> node.kind() == Node.Kind.TO_ARROW || node.kind() == Node.Kind.TO_ROWS)
                .map(Node::name))
        .containsExactlyElementsIn(
            Pattern.compile("\\w+To(Row|Arrow)")
                .matcher(outcome.plan().toString())
                .results()
                .map(MatchResult::group)
                .toList());
  }

  @Test
  void literalsFollowSparksRedaction() {
    sql.set("spark.sql.redaction.string.regex", "secret-x+-end");
    String json =
        plan("SELECT id FROM t WHERE CAST(id AS STRING) > 'secret-" + "x".repeat(200) + "-end'")
            .toJson();
    assertThat(json).doesNotContain("secret");
    assertThat(json).contains("(redacted)");
  }

  @Test
  void jsonRoundTrips() {
    for (boolean dispatcher : List.of(true, false)) {
      sql.set(DISPATCHER, dispatcher);
      Report report = plan(SECONDS);
      assertThat(report.toJson()).startsWith("{\"version\":1,");
      assertThat(Report.fromJson(report.toJson())).isEqualTo(report);
    }
  }

  /** Event logs outlive releases. This text must stay readable as it is. */
  @Test
  void versionOneIsReadAndALaterOneIsRefused() {
    String stored =
        """
        {"version": 1, "explainOnly": false, "addedLater": 0, "nodes": [
          {"id": 1, "kind": "SPARK", "name": "Project", "description": "[x]", "children": [], "subqueries": [],
           "causedBy": [], "dispatched": [], "reasons": [
            {"code": "TYPE", "subject": "f", "argument": "argument 1", "type": "date", "detail": "no",
             "remedy": {"kind": "set", "key": "k", "value": "v", "risk": "r"}}]}]}
        """;
    assertThat(Report.fromJson(stored).fallbackReasons())
        .containsExactly(
            new Reason(
                Reason.Code.TYPE, "f", "argument 1", "date", "no", new Remedy.Set("k", "v", "r")));
    assertThat(
            assertThrows(IllegalArgumentException.class, () -> Report.fromJson("{\"version\": 2}")))
        .hasMessageThat()
        .contains("version 2");
    assertThat(
            assertThrows(IllegalArgumentException.class, () -> Report.fromJson("{\"version\": 1}")))
        .hasMessageThat()
        .contains("not a Halley report");
  }
}
