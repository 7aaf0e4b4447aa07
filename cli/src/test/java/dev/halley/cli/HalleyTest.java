package dev.halley.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.report.Report;
import dev.halley.testkit.LocalSpark;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HalleyTest {
  private static final String SECONDS =
      "SELECT max(timestamp_seconds(CAST(id AS DECIMAL(9, 2)))) FROM range(9)";

  @TempDir Path folder;

  @AfterEach
  void stopSpark() {
    SparkSession.getDefaultSession()
        .toList()
        .foreach(
            spark -> {
              spark.stop();
              return spark;
            });
  }

  /** Runs a command, asserts its exit status, and returns all that it printed. */
  private static String halley(int status, String... args) {
    StringWriter text = new StringWriter();
    PrintWriter both = new PrintWriter(text, true);
    int actual = Halley.commandLine().setOut(both).setErr(both).execute(args);
    assertWithMessage("%s", text).that(actual).isEqualTo(status);
    assertThat(text.toString()).doesNotContain("\tat ");
    return text.toString();
  }

  private String file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content).toString();
  }

  @Test
  void sqlShowsSchemaRowsRoutesAndTheVerdict() throws IOException {
    String sales =
        file("sales [1].csv", "\uFEFFcity;n\r\n\"Oslo; \"\"N\"\"\";2\r\n\"Oslo; \"\"N\"\"\";3\r\n");
    String rates = file("rates.json", "{\"rate\": 10}\n");
    String text =
        halley(
            0,
            "sql",
            "--runs",
            "1",
            "--table",
            "s=" + sales,
            "--option",
            "s.sep=;",
            "--table",
            "r=" + rates,
            "SELECT city, sum(n * rate) FROM s, r GROUP BY 1;");
    assertThat(text).contains("s: city string, n int");
    assertThat(text).containsMatch("\\|Oslo; \"N\" *\\|50 *\\|");
    assertThat(text).contains("7 of 7 operators are native");
    assertThat(text).contains("The answers agree (1 row)");
  }

  @Test
  void theDemosPipelineIsWhollyNative() {
    String pipeline =
        halley(0, "demo", "--scale", "0.01").split("== A pipeline", 2)[1].split("== ", 2)[0];
    assertThat(pipeline).containsMatch("(\\d+) of \\1 operators are native, with 0 dispatched");
    assertThat(pipeline).containsMatch("(?s)Scan csv.*Scan json|Scan json.*Scan csv");
    assertThat(pipeline).contains("The answers agree (35 rows)");
  }

  @Test
  void sqlNamesTheCauseOfEachMistake() throws IOException {
    assertThat(halley(1, "sql", "--table", "t=" + folder.resolve("gone"), "SELECT 1"))
        .contains("no such file");
    assertThat(halley(2, "sql", "SELECT 1; SELECT 2")).contains("one query");
    assertThat(halley(1, "sql", "SELEC 1")).contains("PARSE_SYNTAX_ERROR");
    assertThat(halley(1, "sql", "SELECT * FROM nowhere")).contains("`nowhere` cannot be found");
    assertThat(halley(1, "sql", "DROP TABLE t")).contains("must be a query");
    assertThat(halley(1, "sql", "SELECT 1 / id FROM range(1)")).contains("DIVIDE_BY_ZERO");
    assertThat(halley(1, "sql", "--table", "t=" + file("t.txt", ""), "SELECT 1"))
        .contains("--format t=");
    assertThat(halley(1, "sql", "--table", "t=" + file("t.csv", "a;b\n1;2\n"), "SELECT 1"))
        .contains("t.sep=;");
    assertThat(halley(1, "sql", "--table", "t=" + file("u.csv", "a,b\n1,2,3\n"), "SELECT * FROM t"))
        .contains("1,2,3");
    assertThat(
            halley(1, "sql", "--table", "t=" + file("t.parquet", "not Parquet at all"), "SELECT 1"))
        .contains("is not a Parquet file");
  }

  @Test
  void explainReadsAScriptAndWritesNoData() throws IOException {
    Path target = folder.resolve("written");
    String script =
        file(
            "job.sql",
            """
            -- A comment; with a semicolon.
            CREATE TABLE made USING parquet LOCATION '%s' AS SELECT id, ';' AS s FROM range(9);
            SELECT id + 1 FROM made;
            SET spark.halley.dispatcher.enabled=false;
            %s
            """
                .formatted(target, SECONDS));
    String text = halley(1, "explain", "--fail-on-fallback", script);
    assertThat(text)
        .containsMatch(
            "(?s)job.sql:2 .*job.sql:3\n2 of 2 operators are native.*job.sql:5\n.*timestamp_seconds: argument 1");
    assertThat(text).contains("operators stay on Spark at " + script + ":5");
    assertThat(Files.exists(target)).isFalse();
    assertThat(Report.fromJson(halley(0, "explain", "--json", file("q.sql", SECONDS))).rootCauses())
        .hasSize(1);
    assertThat(halley(1, "explain", file("bad.sql", "\n\nSELECT x;")))
        .contains("bad.sql:3: [UNRESOLVED_COLUMN");
  }

  @Test
  void reportRanksTheCausesInACompressedRollingLog() throws IOException {
    String log =
        logOf(
            LocalSpark.forTests()
                .set("spark.halley.explainOnly", "true")
                .set("spark.halley.dispatcher.enabled", "false"),
            SECONDS);
    assertThat(halley(0, "report", log))
        .containsMatch(
            "(?s)explainOnly.*Cause 1. It keeps operators on Spark, in stages.*timestamp_seconds.*Fix: set");
    assertThat(halley(0, "report", "--json", log)).startsWith("{\"version\":1,\"queries\":[{");
    assertThat(halley(1, "report", "--query", "9999", log)).contains("no report of query 9999");
    assertThat(halley(1, "report", folder.toString())).contains("not one application's event log");
    assertThat(halley(1, "report", file("notes", "hello\n"))).contains("not a Spark event log");
    assertThat(halley(1, "report", file("plain", "{\"Event\":\"SparkListenerLogStart\"}\n")))
        .contains("no SQL or DataFrame query");
  }

  @Test
  void reportEstimatesFromTheLogOfPlainSparkAndWritesAPage() throws IOException {
    String log =
        logOf(
            LocalSpark.local(1)
                .set("spark.eventLog.rolling.enabled", "false")
                .set("spark.eventLog.compress", "false")
                .set("spark.redaction.string.regex", "hunter."),
            SECONDS,
            "SELECT count_min_sketch(id, 0.5D, 0.5D, 1) FROM range(9) WHERE id || '' <> 'hunter2'");
    Path page = folder.resolve("report.html");
    assertThat(halley(0, "report", "--html", page.toString(), log))
        .containsMatch(
            "(?s)^This is an estimate.*would stay native: 1 of 2.*wholly native took.*not the types.*Cause 1.*count_min_sketch");
    assertThat(Files.readString(page))
        .containsMatch("(?s)^<!DOCTYPE html>.*count_min_sketch.*SPARK");
    assertThat(Files.readString(page)).doesNotContain("hunter2");
    assertThat(halley(1, "report", "--html", log, log)).contains("would overwrite the event log");
    assertThat(halley(1, "report", "--html", folder.toString(), log))
        .contains("cannot write the page");

    String events = Files.readString(Path.of(log));
    String cut = file("cut.json", events.substring(0, events.lastIndexOf("SQLExecutionEnd") + 20));
    assertThat(halley(0, "report", cut)).containsMatch("(?s)cut short.*would stay native: 1 of 1");
  }

  private String logOf(SparkConf conf, String... queries) throws IOException {
    SparkSession spark =
        LocalSpark.start(
            conf.set("spark.eventLog.enabled", "true")
                .set("spark.eventLog.dir", folder.toUri().toString()));
    Stream.of(queries).forEach(query -> spark.sql(query).collect());
    spark.stop();
    try (Stream<Path> logs = Files.list(folder)) {
      return logs.filter(log -> !log.toString().endsWith(".crc"))
          .findFirst()
          .orElseThrow()
          .toString();
    }
  }

  @Test
  void supportSetsTheThreeTablesSideBySide() {
    String text = halley(0, "support", "TIMESTAMP_SECONDS");
    assertThat(text).containsMatch("byte, short +cast to int +- +yes +native");
    assertThat(text).containsMatch("int, long, float, double +yes +yes +yes +native");
    assertThat(text).containsMatch("decimal.* - +- +yes +dispatched");
    assertThat(halley(0, "support", "ifnull")).contains("planned as Coalesce");
    assertThat(halley(1, "support", "timestamp_secnds"))
        .contains("Did you mean timestamp_seconds?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"to_date", "to_timestamp", "try_add", "date_format", "mode"})
  void supportAgreesWithTheManual(String function) throws IOException {
    String text = halley(0, "support", function);
    List<String> page = Files.readAllLines(Path.of("../docs/support.md"));
    String row =
        page.stream()
            .filter(line -> line.matches("[|] [^|]*`" + function + "`.*"))
            .findFirst()
            .orElseThrow();
    List<String> expressions = found("is planned as (.+)[.]", text);
    assertThat(row).endsWith("| " + String.join(", ", new TreeSet<>(expressions)) + " |");
    String rows =
        page.stream()
            .filter(
                line -> expressions.stream().anyMatch(name -> line.startsWith("| " + name + " ")))
            .collect(Collectors.joining());
    List<String> conditions = found("Not native in some calls: (.+)", text);
    assertThat(conditions.isEmpty()).isEqualTo(!row.contains("calls"));
    conditions.forEach(condition -> assertThat(rows).contains(condition));
  }

  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  @Test
  void benchChecksItsOptionsBeforeItStarts() {
    assertThat(halley(2, "bench", "--queries", "q23")).contains("no query q23");
    assertThat(halley(2, "bench", "--rounds", "0")).contains("--rounds");
    assertThat(halley(1, "bench", "--scale", "-1")).contains("the scale must be");
  }

  @Test
  void benchTimesEachEngineInItsOwnJvm() throws IOException {
    Path chart = folder.resolve("chart.svg");
    String text =
        halley(
            0,
            "bench",
            "--scale",
            "0.01",
            "--engines",
            "spark,halley",
            "--queries",
            "q6",
            "--rounds",
            "1",
            "--warmup",
            "0",
            "--chart",
            chart.toString());
    assertThat(text).containsMatch("Total +[\\d.]+ +[\\d.]+ +[\\d.]+x");
    assertThat(text).contains("Every answer equals Spark's");
    assertThat(Files.readString(chart)).contains(">q6<");
  }
}
