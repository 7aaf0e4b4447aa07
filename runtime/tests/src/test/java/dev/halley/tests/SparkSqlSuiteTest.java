package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.serde.Settings;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Outcome;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the inputs of Spark's own SQL tests with Halley on and off. -Dhalley.sparkTests takes a
 * regular expression for the files to run; {@code .*} is all of them.
 */
class SparkSqlSuiteTest {
  private static final String QUICK_SHARE =
      "(having|limit|inner-join|outer-join|order-by-nulls-ordering|group-by-ordinal|null-handling)\\.sql";

  /** These need UDFs from Spark's test harness, or run scripts and not queries. */
  private static final Pattern NOT_RUN = Pattern.compile("(udf|udaf|udtf|scripting)/.*");

  private static final Pattern QUERY =
      Pattern.compile("(?is)(select|with|values|from|table|\\().*");

  /** Sums of doubles may differ in their last bits, since their order is the engine's to choose. */
  private static final Pattern SUMS =
      Pattern.compile(
          "(?is).*\\b(sum|avg|mean|std\\w*|var\\w*|covar\\w*|corr|regr_\\w+|skewness|kurtosis)\\s*\\(.*");

  private static int compared;
  private static int onHalley;

  @TestFactory
  Stream<DynamicTest> halleyChangesNoAnswer() throws IOException, URISyntaxException {
    Path root = resource("sql-tests/inputs");
    String picked = System.getProperty("halley.sparkTests", QUICK_SHARE);
    try (Stream<Path> files = Files.walk(root)) {
      List<String> names =
          files
              .map(file -> root.relativize(file).toString())
              .filter(
                  name ->
                      name.endsWith(".sql")
                          && name.matches(picked)
                          && !NOT_RUN.matcher(name).matches())
              .sorted()
              .toList();
      return names.stream().map(name -> DynamicTest.dynamicTest(name, () -> run(root, name)));
    }
  }

  @AfterAll
  static void report() {
    System.out.printf(
        "Spark's SQL tests: %d queries compared, %d of them on Halley%n", compared, onHalley);
    assertThat(onHalley).isGreaterThan(0);
  }

  private static void run(Path root, String name) throws IOException, URISyntaxException {
    SparkSqlScript script = SparkSqlScript.read(root, name);
    List<String> differences = new ArrayList<>();
    try (Differential sql = Differential.open()) {
      prepare(sql, script.settings());
      for (String statement : script.statements()) {
        if (!QUERY.matcher(statement).matches()
            || statement.matches("(?is).*\\binsert\\s+(into|overwrite)\\b.*")) {
          runOnSpark(sql, statement);
        } else if (isValid(sql.spark(), statement)) {
          compare(sql, name, statement, differences);
        }
      }
    }
    assertWithMessage(name).that(differences).isEmpty();
  }

  private static void compare(
      Differential sql, String file, String query, List<String> differences) {
    double tolerance = SUMS.matcher(query).matches() ? 1e-12 : 0;
    Supplier<Outcome> run = sql.expect(spark -> spark.sql(query), tolerance);
    Outcome outcome = run.get();
    compared++;
    if (ranOnHalley(outcome)) {
      onHalley++;
    }
    // A query whose answer changes from run to run on Spark itself proves nothing.
    if (outcome.difference().isPresent()
        && Engines.withoutHalley(sql.spark(), run).difference().isEmpty()
        && !KnownDifferences.lists(file, query)) {
      differences.add("\n" + query + "\n" + outcome.difference().get() + "\n");
    }
  }

  private static boolean ranOnHalley(Outcome outcome) {
    try {
      return !outcome.report().nativeOperators().isEmpty();
    } catch (Exception e) {
      // It failed while it was optimised, so it has no plan.
      assertThat(outcome.actual()).isInstanceOf(Answer.Failure.class);
      return false;
    }
  }

  /** Many of the statements are meant to be rejected, before any engine sees them. */
  private static boolean isValid(SparkSession spark, String query) {
    try {
      return spark.sql(query).schema() != null;
    } catch (Exception | StackOverflowError e) {
      return false;
    }
  }

  private static void runOnSpark(Differential sql, String statement) {
    try {
      sql.run(statement);
    } catch (Exception e) {
      // Spark's tests expect some statements to fail. They ran without Halley.
    }
  }

  private static void prepare(Differential sql, Map<String, String> settings)
      throws URISyntaxException {
    sql.set("spark.sql.session.timeZone", "America/Los_Angeles")
        .set("spark.sql.timeType.enabled", true)
        .set(Settings.ALWAYS_CONVERT.key(), true)
        // Or the optimizer would evaluate most of these queries itself.
        .set(
            "spark.sql.optimizer.excludedRules",
            "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation,"
                + "org.apache.spark.sql.catalyst.optimizer.ConstantFolding");
    settings.forEach(sql::set);
    String wide =
        "unique1 int, unique2 int, two int, four int, ten int, twenty int, hundred int, thousand int,"
            + " twothousand int, fivethous int, tenthous int, odd int, even int, stringu1 string,"
            + " stringu2 string, string4 string";
    view(sql, "aggtest", "agg", "a int, b float");
    view(sql, "onek", "onek", wide);
    view(sql, "tenk1", "tenk", wide);
    sql.run(
        "CREATE TEMP VIEW testdata AS SELECT CAST(id AS INT) AS key, CAST(id AS STRING) AS value FROM range(1, 101, 1, 1)");
  }

  private static void view(Differential sql, String name, String file, String schema)
      throws URISyntaxException {
    String path = resource("test-data/postgresql/" + file + ".data").toString();
    sql.spark().read().schema(schema).option("sep", "\t").csv(path).createOrReplaceTempView(name);
  }

  private static Path resource(String name) throws URISyntaxException {
    return Path.of(SparkSqlSuiteTest.class.getResource("/" + name).toURI());
  }
}
