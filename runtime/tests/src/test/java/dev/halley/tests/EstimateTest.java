package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.report.ApplicationReport;
import dev.halley.report.Estimate;
import dev.halley.report.Node;
import dev.halley.report.QueryReport;
import dev.halley.testkit.Differential;
import dev.halley.testkit.HeardReports;
import dev.halley.testkit.tpc.Tpc;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the estimate from plain Spark's events against what Halley then does. */
class EstimateTest {
  @Test
  void onTpchTheShareOfNativeOperatorsIsWithinTenPoints() {
    try (Differential sql = TpcQueries.open(Tpc.H)) {
      List<String> queries = Tpc.H.queries().stream().map(Tpc.H::sql).toList();
      ApplicationReport estimate = estimate(sql, queries);
      assertThat(estimate.queries()).hasSize(queries.size());
      assertThat(share(estimate)).isWithin(0.1).of(share(real(sql, queries)));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everydayFallbacksAreFoundInTheRightOperators(boolean adaptive) {
    try (Differential sql = Differential.open().set("spark.sql.adaptive.enabled", adaptive)) {
      for (String format : List.of("parquet", "orc", "csv")) {
        sql.run(
            "CREATE TABLE %s USING %1$s AS SELECT id, id %% 3 k FROM range(0, 9, 1, 1)"
                .formatted(format));
      }
      List<String> statements =
          List.of(
              "SELECT k, sum(id) FROM orc WHERE id > 2 GROUP BY k",
              "SELECT id + 1 FROM orc",
              "SELECT count_min_sketch(id, 0.5D, 0.5D, 1) FROM csv",
              "SELECT id, (SELECT max(id) FROM orc) FROM parquet WHERE k < (SELECT max(id) FROM orc)",
              "SELECT * FROM parquet JOIN VALUES (1), (2) v(k) USING (k)",
              "INSERT OVERWRITE csv SELECT id, k + 1 FROM parquet",
              "INSERT OVERWRITE parquet SELECT * FROM csv",
              "SHOW TABLES",
              "CACHE TABLE cached AS SELECT id + 1 id FROM orc",
              "SELECT sum(id) FROM cached",
              "UNCACHE TABLE cached",
              "DROP VIEW cached");
      ApplicationReport estimate = estimate(sql, statements);
      ApplicationReport real = real(sql, statements);
      assertThat(estimate.queries()).hasSize(real.queries().size());
      for (int i = 0; i < real.queries().size(); i++) {
        QueryReport guessed = estimate.queries().get(i);
        QueryReport ran = real.queries().get(i);
        assertWithMessage("%s%s", estimate.details(guessed), real.details(ran))
            .that(engines(guessed))
            .isEqualTo(engines(ran));
        assertThat(causes(guessed)).containsExactlyElementsIn(causes(ran));
      }
    }
  }

  /** Spark's events hide the second pattern itself, since it looks like a secret. */
  @ParameterizedTest
  @ValueSource(strings = {"hunter.", "secret|hunter."})
  void whatTheSessionRedactedStaysHidden(String pattern) {
    try (Differential sql = Differential.open().set("spark.sql.redaction.string.regex", pattern)) {
      String json =
          estimate(sql, List.of("SELECT id FROM range(3) WHERE id || '' <> 'hunter2'")).toJson();
      assertThat(json).containsMatch("Filter.*redacted");
      assertThat(json).doesNotContain("hunter");
    }
  }

  private static List<Node.Kind> engines(QueryReport query) {
    return query.plan().nodes().stream().map(Node::kind).toList();
  }

  private static List<String> causes(QueryReport query) {
    return query.plan().rootCauses().stream()
        .map(cause -> cause.reasons().get(0).message())
        .toList();
  }

  private static ApplicationReport estimate(Differential sql, List<String> statements) {
    Estimate estimate = new Estimate();
    HeardReports.listen(sql.spark().sparkContext(), estimate, () -> run(sql, statements, false));
    return estimate.report();
  }

  private static ApplicationReport real(Differential sql, List<String> statements) {
    return HeardReports.during(sql.spark().sparkContext(), () -> run(sql, statements, true));
  }

  private static void run(Differential sql, List<String> statements, boolean onHalley) {
    sql.set("spark.halley.enabled", onHalley);
    statements.forEach(statement -> sql.spark().sql(statement).collect());
  }

  private static double share(ApplicationReport application) {
    List<QueryReport> queries = application.ownQueries();
    return queries.stream().mapToDouble(query -> query.plan().nativeOperators().size()).sum()
        / queries.stream().mapToDouble(query -> query.plan().operatorCount()).sum();
  }
}
