package dev.halley.testkit;

import dev.halley.report.Report;
import dev.halley.testkit.Answer.Failure;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * One query, run on Spark and on Halley.
 *
 * @param query the run on Halley
 * @param difference how Halley's answer differs from Spark's, if it does
 */
public record Outcome(
    Dataset<?> query, Answer expected, Answer actual, Optional<String> difference) {
  /** The plan that Halley ran, with its metrics. */
  public SparkPlan plan() {
    return query.queryExecution().executedPlan();
  }

  public Report report() {
    return Report.of(query);
  }

  /** Asserts that both engines gave the same rows, or the same error. */
  public Outcome assertAgrees() {
    if (difference.isPresent()) {
      throw failure(difference.get());
    }
    return this;
  }

  public Outcome assertSucceeded() {
    if (expected instanceof Failure error) {
      throw failure("The query fails on Spark too: " + error);
    }
    return this;
  }

  /**
   * Asserts that Spark failed.
   *
   * @param condition an error condition, with or without its subcondition; or the simple name of an
   *     exception that has none
   */
  public Outcome assertFailed(String condition) {
    if (expected instanceof Failure error
        && ((error.condition() + ".").startsWith(condition + ".")
            || error.type().endsWith("." + condition))) {
      return this;
    }
    throw failure("The query must fail with " + condition + ", but Spark gave " + expected);
  }

  public Outcome assertRoute(Route route) {
    Optional<String> violation = route.violation(report());
    if (violation.isPresent()) {
      throw failure("The route must be " + route + ", but " + violation.get());
    }
    return this;
  }

  private AssertionError failure(String problem) {
    String plan;
    try {
      plan = report().toString();
    } catch (Exception e) {
      plan = "The query failed while it was planned.";
    }
    return new AssertionError(
        problem + "\n" + plan, actual instanceof Failure error ? error.error() : null);
  }
}
