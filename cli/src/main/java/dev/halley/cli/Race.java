package dev.halley.cli;

import dev.halley.cli.common.CommandException;
import dev.halley.report.Report;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Comparison;
import dev.halley.testkit.Engines;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** One query, run in turns on Spark and on Halley in one session. */
final class Race {
  /** Enough for a floating-point sum taken in another order. */
  private static final double ROUNDING = 1e-9;

  private final SparkSession session;
  private final Run spark;
  private final Run halley;

  private record Run(Dataset<?> query, Answer answer, double seconds) {
    static Run of(SparkSession session, String sql, @Nullable String check) {
      long start = System.nanoTime();
      Dataset<?> query = session.sql(sql);
      Answer answer = Answer.of(query);
      double seconds = (System.nanoTime() - start) / 1e9;
      return new Run(
          query,
          check == null
              ? answer
              : Engines.withoutHalley(session, () -> Answer.of(session.sql(check))),
          seconds);
    }

    Run orFaster(Run other) {
      return other.seconds < seconds && other.answer instanceof Answer.Rows ? other : this;
    }
  }

  /** Runs the query {@code runs} times on each engine, and keeps the fastest run of each. */
  Race(SparkSession session, String sql, int runs) {
    this(session, sql, null, runs);
  }

  /** For a write, {@code check} is the query with which Spark then reads its answer. */
  Race(SparkSession session, String sql, @Nullable String check, int runs) {
    this.session = session;
    Run bestSpark = onSpark(session, sql, check);
    Run bestHalley = Run.of(session, sql, check);
    for (int run = 1; run < runs && bestHalley.answer() instanceof Answer.Rows; run++) {
      bestSpark = bestSpark.orFaster(onSpark(session, sql, check));
      bestHalley = bestHalley.orFaster(Run.of(session, sql, check));
    }
    this.spark = bestSpark;
    this.halley = bestHalley;
  }

  private static Run onSpark(SparkSession session, String sql, @Nullable String check) {
    Run run = Engines.withoutHalley(session, () -> Run.of(session, sql, check));
    if (run.answer() instanceof Answer.Failure failure) {
      throw new CommandException(Halley.cause(failure.error()), failure.error());
    }
    return run;
  }

  Report report() {
    return Report.of(halley.query());
  }

  /** A line with the verdict and the times. It throws if the answers differ. */
  String verdict() {
    boolean exact = difference(0).isEmpty();
    Optional<String> difference = exact ? Optional.empty() : difference(ROUNDING);
    if (difference.isPresent()) {
      throw new CommandException(
          "Halley's answer differs from Spark's. That is a bug in Halley, unless the query leaves its answer open, as rand(), now() and LIMIT without ORDER BY do.\n"
              + difference.get());
    }
    int rows = ((Answer.Rows) spark.answer()).rows().size();
    return String.format(
        Locale.ROOT,
        "The answers agree%s (%,d %s). Spark %.2f s, Halley %.2f s: %.1fx.",
        exact ? "" : ", but for floating-point rounding",
        rows,
        rows == 1 ? "row" : "rows",
        spark.seconds(),
        halley.seconds(),
        spark.seconds() / halley.seconds());
  }

  private Optional<String> difference(double tolerance) {
    return Engines.withoutHalley(
        session,
        () -> Comparison.difference(spark.query(), spark.answer(), halley.answer(), tolerance));
  }
}
