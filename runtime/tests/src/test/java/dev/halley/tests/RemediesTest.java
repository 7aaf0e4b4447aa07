package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.serde.Reason;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A reason names what the user wrote, says nothing untrue of it, and its advice works. */
class RemediesTest {
  private final Differential sql = Differential.open();

  @BeforeEach
  void create() {
    sql.run(
        "CREATE TABLE t USING parquet AS SELECT id, CAST(id AS DECIMAL(20, 2)) AS m, concat('2024-01-0', id + 1) AS s, 'yyyy-MM-dd' AS f FROM range(9)");
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          mode(id)                  | hash map         | write mode(col, true) | mode(id, true)
          input_file_name()         | each row's file  | _metadata.file_path   | _metadata.file_path
          approx_percentile(m, 0.5) | rounds a decimal | type=double           | approx_percentile(double(m), 0.5)
          """)
  void theAlternativeIsTheRemedyAndRunsNatively(
      String call, String why, String remedy, String instead) {
    List<Reason> reasons =
        sql.check("SELECT " + call + " FROM t", Route.spark(why)).report().fallbackReasons();
    assertThat(remedyOf(reasons, why)).contains(remedy);
    sql.check("SELECT " + instead + " FROM t", Route.NATIVE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orc  | parquet      | ORC files: Halley reads only         | copy them to Parquet
          csv  | parquet      | CSV or JSON files: Halley reads them | add csv and json
          orc  | parquet,orc  | ORC files: Halley reads only         | copy them to Parquet
          """)
  void aScanNamesItsFormat(
      String format, String oldSources, String why, String remedy, @TempDir Path folder) {
    String files = folder.resolve("files").toString();
    sql.set("spark.sql.sources.useV1SourceList", oldSources);
    sql.spark().table("t").write().format(format).save(files);
    var outcome = sql.check(spark -> spark.read().format(format).load(files), Route.spark(why));
    assertThat(remedyOf(outcome.report().fallbackReasons(), why)).contains(remedy);
  }

  @Test
  void aTypedOperationHasItsName() {
    sql.check(
        spark ->
            spark
                .table("t")
                .select("id")
                .as(Encoders.LONG())
                .map((MapFunction<Long, Long>) id -> id + 1, Encoders.LONG()),
        Route.spark("Dataset.map: it calls your function"));
  }

  @Test
  void aPatternInAColumnIsNotBlamedForItsLetters() {
    var dispatched =
        sql.check("SELECT to_timestamp(s, f) FROM t", Route.dispatched("to_timestamp"))
            .report()
            .dispatched();
    assertThat(dispatched.get(0).reasons().stream().map(Reason::detail).toList())
        .containsExactly("it must be a constant");
  }

  @Test
  void anAggregateHasOnlyItsOwnReason() {
    var report = sql.check("SELECT mode(binary(s), true) FROM t", Route.spark("mode")).report();
    assertThat(report.rootCauses().get(0).reasons().stream().map(Reason::message).toList())
        .containsExactly("mode: argument 1 is binary, and that type has no native support here");
  }

  private static String remedyOf(List<Reason> reasons, String why) {
    return String.valueOf(
        reasons.stream()
            .filter(each -> each.message().contains(why))
            .findFirst()
            .orElseThrow()
            .remedy());
  }
}
