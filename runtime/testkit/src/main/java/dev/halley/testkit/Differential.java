package dev.halley.testkit;

import dev.halley.report.Report;
import dev.halley.serde.Settings;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.internal.SessionState;

/**
 * Runs queries on Halley and on plain Spark, in a session and a database of its own.
 *
 * <pre>{@code
 * try (Differential sql = Differential.open()) {
 *   sql.run("CREATE TABLE t USING parquet AS SELECT 1 AS n");
 *   sql.check("SELECT n + 1 FROM t", Route.NATIVE);
 * }
 * }</pre>
 */
public final class Differential implements AutoCloseable {
  private static final AtomicInteger DATABASES = new AtomicInteger();

  private final SparkSession spark;
  private final String database = "test" + DATABASES.incrementAndGet();

  private Differential(SparkSession spark) {
    UnprocessedSerdes.requireNone();
    this.spark = spark;
    run("CREATE DATABASE " + database, "USE " + database);
  }

  /** Opens a clean session on {@link LocalSpark#shared()}. */
  public static Differential open() {
    return open(LocalSpark.shared());
  }

  /** Opens a clean session on a Spark context of the caller's. */
  public static Differential open(SparkSession parent) {
    return new Differential(parent.newSession());
  }

  public SparkSession spark() {
    SparkSession.setActiveSession(spark);
    return spark;
  }

  public Differential set(String key, Object value) {
    spark.conf().set(key, value.toString());
    return this;
  }

  /** Runs statements such as CREATE and INSERT, on plain Spark. SET and RESET work too. */
  public Differential run(String... statements) {
    for (String statement : statements) {
      if (statement.contains(Settings.ENABLED.key()) || statement.matches("(?i)\\s*RESET\\s*")) {
        spark().sql(statement);
      } else {
        onSpark(() -> spark.sql(statement));
      }
    }
    return this;
  }

  /** Asserts that a query gives Spark's rows, by this route. */
  public Outcome check(String query, Route route) {
    return check(session -> session.sql(query), route);
  }

  /** As {@link #check(String, Route)}. The function builds the query once for each engine. */
  public Outcome check(Function<SparkSession, Dataset<?>> query, Route route) {
    return compare(query, 0).assertAgrees().assertSucceeded().assertRoute(route);
  }

  /** Asserts that a query fails as it does on Spark, with this condition, by this route. */
  public Outcome checkFails(String query, Route route, String condition) {
    return compare(query, 0).assertFailed(condition).assertAgrees().assertRoute(route);
  }

  /** Runs a query on both engines, and asserts nothing yet. */
  public Outcome compare(String query, double tolerance) {
    return compare(session -> session.sql(query), tolerance);
  }

  /**
   * Runs a query on both engines, and asserts nothing yet. A query that Spark cannot analyze
   * throws.
   *
   * @param tolerance the relative error allowed in floating-point values: 0, unless they are sums
   *     whose order is free
   */
  public Outcome compare(Function<SparkSession, Dataset<?>> query, double tolerance) {
    return expect(query, tolerance).get();
  }

  /** Runs a query on Spark now, and on Halley, under the settings of that moment, at each call. */
  public Supplier<Outcome> expect(Function<SparkSession, Dataset<?>> query, double tolerance) {
    Dataset<?> oracle = onSpark(() -> query.apply(spark));
    Answer expected = onSpark(() -> Answer.of(oracle));
    if (expected instanceof Answer.Rows
        && !onSpark(() -> Report.of(oracle)).nativeOperators().isEmpty()) {
      throw new AssertionError("The oracle ran on Halley. Build the query inside the function.");
    }
    return () -> {
      Dataset<?> subject = query.apply(spark());
      Answer actual = Answer.of(subject);
      Optional<String> difference =
          onSpark(() -> Comparison.difference(oracle, expected, actual, tolerance));
      return new Outcome(subject, expected, actual, difference);
    };
  }

  /** What a query or a command gives on plain Spark. */
  public Answer answerOfSpark(String statement) {
    return onSpark(() -> Answer.of(planned(statement)));
  }

  /**
   * Runs a command on Halley, and asserts nothing yet. Spark gave {@code expected} for its twin.
   */
  public Outcome write(String command, Answer expected) {
    Dataset<?> subject = planned(command);
    return judge(subject, expected, Answer.of(subject));
  }

  /** Compares two answers, whose rows may be in any order. */
  Outcome judge(Dataset<?> subject, Answer expected, Answer actual) {
    return new Outcome(
        subject,
        expected,
        actual,
        onSpark(() -> Comparison.difference(spark.emptyDataFrame(), expected, actual, 0)));
  }

  /** Unlike {@code sql}, this does not run a command, so its plan is at hand even if it fails. */
  private Dataset<?> planned(String statement) {
    SessionState state = spark().sessionState();
    try {
      QueryExecution plan =
          state.executePlan(state.sqlParser().parsePlan(statement), CommandExecutionMode.SKIP());
      return new org.apache.spark.sql.classic.Dataset<>(
          plan, Encoders.row(plan.analyzed().schema()));
    } catch (ParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private <T> T onSpark(Supplier<T> work) {
    return Engines.withoutHalley(spark(), work);
  }

  @Override
  public void close() {
    spark.catalog().clearCache();
    run("DROP DATABASE " + database + " CASCADE");
    SparkSession.clearActiveSession();
  }
}
