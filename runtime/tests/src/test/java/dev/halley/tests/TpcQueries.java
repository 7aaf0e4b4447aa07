package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.halley.exec.HalleyRowToArrowExec;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.tpc.Tpc;
import dev.halley.testkit.tpc.TpcData;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.DynamicTest;

/**
 * Checks a benchmark's queries with adaptive execution on and off. -Dhalley.queries=q1,q6 picks
 * queries, and -Dhalley.scale=1 the size of the data.
 */
final class TpcQueries {
  private static final String ADAPTIVE = "spark.sql.adaptive.enabled";
  private static final String ANSI = "spark.sql.ansi.enabled";

  private TpcQueries() {}

  /** A session with the benchmark's tables. */
  static Differential open(Tpc benchmark) {
    Differential sql = Differential.open();
    benchmark
        .data(Double.parseDouble(System.getProperty("halley.scale", "0.01")))
        .generate(sql.spark(), TpcData.Progress.SILENT)
        .register(sql.spark());
    return sql;
  }

  static Stream<DynamicTest> tests(Tpc benchmark) {
    String picked = System.getProperty("halley.queries");
    List<String> queries = picked == null ? benchmark.queries() : List.of(picked.split(",", -1));
    Differential sql = open(benchmark);
    return queries.stream()
        .map(query -> dynamicTest(query, () -> check(sql, benchmark, query)))
        .onClose(sql::close);
  }

  private static void check(Differential sql, Tpc benchmark, String query) {
    // Small data would broadcast every table, and leave the shuffled joins untested.
    sql.set("spark.sql.autoBroadcastJoinThreshold", "512k").set(ADAPTIVE, true).set(ANSI, true);
    Function<SparkSession, Dataset<?>> text = spark -> spark.sql(benchmark.sql(query));
    try {
      Supplier<Outcome> onHalley = sql.expect(text, benchmark.tolerance(query));
      Outcome first = onHalley.get().assertAgrees();
      if (first.expected() instanceof Answer.Failure) {
        // Small data leaves some divisors at zero. Without ANSI mode the query has an answer.
        first.assertFailed("DIVIDE_BY_ZERO");
        onHalley = sql.set(ANSI, false).expect(text, benchmark.tolerance(query));
        first = onHalley.get().assertAgrees();
      }
      first.assertSucceeded().assertRoute(Route.ACCELERATED);
      sql.set(ADAPTIVE, false);
      Outcome fixed = onHalley.get().assertAgrees().assertRoute(Route.ACCELERATED);
      assertThat(Plans.all(fixed.plan(), HalleyRowToArrowExec.class)).isEmpty();
    } catch (AssertionError e) {
      String adaptive = sql.spark().conf().get(ADAPTIVE);
      throw new AssertionError("%s, adaptive=%s: %s".formatted(query, adaptive, e.getMessage()), e);
    }
  }
}
