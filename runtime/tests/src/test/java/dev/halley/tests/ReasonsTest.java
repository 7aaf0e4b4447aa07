package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.exec.Scala;
import dev.halley.planner.Registry;
import dev.halley.report.Node;
import dev.halley.report.Report;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Setting;
import dev.halley.serde.Settings;
import dev.halley.testkit.Differential;
import dev.halley.testkit.SqlFile;
import dev.halley.testkit.tpc.Tpc;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Plans whole workloads with features turned off at random. Every fallback must have a specific
 * reason, and every setting that a remedy names must lift its reason. -Dhalley.seed varies the
 * draw.
 */
class ReasonsTest {
  private final long seed = Long.getLong("halley.seed", 1);
  private final Random random = new Random(seed);
  private final Set<Reason> remedied = new HashSet<>();
  private final List<String> problems = new ArrayList<>();

  @AfterEach
  void nothingWasUnexplainedAndSomeRemedyWasTried() {
    assertWithMessage("with seed %s", seed).that(problems).isEmpty();
    assertThat(remedied).isNotEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void benchmarks(Tpc benchmark) {
    try (Differential sql = TpcQueries.open(benchmark)) {
      benchmark
          .queries()
          .forEach(query -> check(sql.spark(), benchmark + " " + query, benchmark.sql(query)));
    }
  }

  @Test
  void cases() throws IOException {
    for (Path path : SqlFilesTest.under(SqlFilesTest.ROOT.resolve("cases"))) {
      try (Differential sql = Differential.open()) {
        for (SqlFile.Statement statement : SqlFile.read(path).statements()) {
          if (statement.isWrite()) {
            sql.run(statement.sql());
          } else if (statement.route() != null) {
            check(sql.spark(), path.getFileName() + ":" + statement.line(), statement.sql());
          } else {
            statement.run(sql);
          }
        }
      }
    }
  }

  @Test
  void functionExamples() {
    List<String> examples =
        Scala.list(FunctionRegistry.expressions().values().toSeq()).stream()
            .flatMap(
                function ->
                    function
                        ._1()
                        .getExamples()
                        .lines()
                        .map(String::strip)
                        .filter(line -> line.matches("> SELECT .*;"))
                        .limit(1))
            .map(line -> line.substring(1))
            .sorted()
            .toList();
    int planned = 0;
    try (Differential sql = Differential.open()) {
      String rules = "org.apache.spark.sql.catalyst.optimizer.";
      sql.set(
              "spark.sql.optimizer.excludedRules",
              rules + "ConstantFolding," + rules + "ConvertToLocalRelation")
          .set("spark.sql.timeType.enabled", true);
      for (String example : examples) {
        if (sparkCanPlan(sql.spark(), example)) {
          check(sql.spark(), example, example);
          planned++;
        }
      }
    }
    assertThat(planned).isGreaterThan(examples.size() * 9 / 10);
  }

  /** A few examples need a table or a setting. */
  private static boolean sparkCanPlan(SparkSession spark, String query) {
    try {
      spark.sql(query).queryExecution().sparkPlan();
      return true;
    } catch (Exception e) {
      return false;
    }
  }

  private void check(SparkSession spark, String name, String query) {
    Map<String, String> off = draw();
    try {
      Report report = plan(spark, query, off);
      assertExplained(name, report);
      for (Reason reason : reasons(report)) {
        if (reason.remedy() instanceof Remedy.Set set && remedied.add(reason)) {
          Map<String, String> changed = new HashMap<>(off);
          changed.put(set.key(), set.value());
          assertWithMessage("%s, after %s", name, set)
              .that(reasons(plan(spark, query, changed)))
              .doesNotContain(reason);
        }
      }
    } catch (AssertionError | RuntimeException e) {
      problems.add(name + ": " + e + "\n");
    }
  }

  private Map<String, String> draw() {
    Map<String, String> off = new HashMap<>();
    for (Setting<Boolean> feature :
        List.of(Settings.DISPATCHER, Settings.SHUFFLE, Settings.KERNELS)) {
      off.put(feature.key(), String.valueOf(random.nextInt(3) > 0));
    }
    off.put(Settings.ENABLED.key(), String.valueOf(random.nextInt(40) > 0));
    off.put("spark.sql.adaptive.enabled", String.valueOf(random.nextBoolean()));
    drawFrom(Registry.get().operators(), Settings.OPERATOR_ENABLED, 12, off);
    drawFrom(Registry.get().functions(), Settings.EXPRESSION_ENABLED, 30, off);
    return off;
  }

  private void drawFrom(
      Collection<? extends NodeSerde<?, ?>> serdes,
      Setting<Boolean> setting,
      int oneIn,
      Map<String, String> off) {
    serdes.stream()
        .filter(serde -> random.nextInt(oneIn) == 0)
        .forEach(serde -> off.put(setting.forClass(serde.getClassName()).key(), "false"));
  }

  private static Report plan(SparkSession spark, String query, Map<String, String> settings) {
    var conf = spark.sessionState().conf();
    var before = conf.getAllConfs();
    settings.forEach(conf::setConfString);
    try {
      return Report.of(spark.sql(query));
    } finally {
      for (String key : settings.keySet()) {
        if (before.contains(key)) {
          conf.setConfString(key, before.apply(key));
        } else {
          conf.unsetConf(key);
        }
      }
    }
  }

  private static List<Reason> reasons(Report report) {
    return Stream.concat(
            report.fallbackReasons().stream(),
            report.dispatched().stream().flatMap(each -> each.reasons().stream()))
        .toList();
  }

  /** Every Spark operator has a blocker of its own or points at one, and no reason is generic. */
  static void assertExplained(String name, Report report) {
    for (Node node : report.sparkOperators()) {
      assertWithMessage(
              "%s: %s (%s) has no root cause in\n%s", name, node.name(), node.id(), report)
          .that(node.blockers().isEmpty() && node.causedBy().isEmpty())
          .isFalse();
    }
    report
        .dispatched()
        .forEach(each -> assertWithMessage("%s: %s", name, each).that(each.reasons()).isNotEmpty());
    for (Reason reason : reasons(report)) {
      assertWithMessage("%s: %s", name, reason)
          .that(reason.code())
          .isNoneOf(Reason.Code.UNEXPLAINED, Reason.Code.INTERNAL);
      assertWithMessage("%s: %s", name, reason)
          .that(reason.detail())
          .doesNotMatch("(?i)\\s*(|(it )?(is )?(not |un)supported)\\s*");
      assertWithMessage("%s: %s", name, reason).that(reason.subject()).isNotEmpty();
      if (reason.code() != Reason.Code.SERDE) {
        ReasonWordsTest.assertPlain(ReasonWordsTest.wordsOf(reason));
      }
      if (reason.code() == Reason.Code.TYPE) {
        assertWithMessage("%s: %s", name, reason).that(reason.type()).isNotNull();
      }
    }
  }
}
