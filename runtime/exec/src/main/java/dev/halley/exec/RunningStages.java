package dev.halley.exec;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.SQLExecution;
import org.jspecify.annotations.Nullable;

/** Knows whether a query's exchanges are at work. A thread asks for its own query. */
final class RunningStages {
  private record Work(String query, BooleanSupplier goesOn) {}

  private static final Multiset<Work> ALL = ConcurrentHashMultiset.create();

  private RunningStages() {}

  /** Notes that a job starts, and returns what notes its end. */
  static Runnable startJob(SparkContext context) {
    return start(context, () -> true);
  }

  /**
   * The same for this thread's work before a job. It does not count while it waits, since that may
   * be for a subquery whose stage waits in turn until all is idle.
   */
  static Runnable startPlanning(SparkContext context) {
    Thread planner = Thread.currentThread();
    return start(context, () -> planner.getState() == Thread.State.RUNNABLE);
  }

  private static Runnable start(SparkContext context, BooleanSupplier goesOn) {
    String query = queryOf(context);
    if (query == null) {
      return () -> {};
    }
    Work work = new Work(query, goesOn);
    ALL.add(work);
    return () -> ALL.remove(work);
  }

  /** Whether this thread's work is known to belong to a query, as that for an RDD is not. */
  static boolean areCounted(SparkContext context) {
    return queryOf(context) != null;
  }

  static boolean exist(SparkContext context) {
    String query = queryOf(context);
    return ALL.stream()
        .anyMatch(work -> work.query().equals(query) && work.goesOn().getAsBoolean());
  }

  private static @Nullable String queryOf(SparkContext context) {
    return context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
  }
}
