package dev.halley.exec;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.SQLExecution;
import org.jspecify.annotations.Nullable;

/** Counts the exchanges of Halley's that each query is running. A thread asks for its own query. */
final class RunningStages {
  private static final Multiset<String> BY_QUERY = ConcurrentHashMultiset.create();

  private RunningStages() {}

  /** Notes a start, and returns what notes the end. */
  static Runnable start(SparkContext context) {
    String query = queryOf(context);
    if (query == null) {
      return () -> {};
    }
    BY_QUERY.add(query);
    return () -> BY_QUERY.remove(query);
  }

  /** Whether this thread's work is known to belong to a query, as that for an RDD is not. */
  static boolean areCounted(SparkContext context) {
    return queryOf(context) != null;
  }

  static boolean exist(SparkContext context) {
    return BY_QUERY.contains(queryOf(context));
  }

  private static @Nullable String queryOf(SparkContext context) {
    return context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
  }
}
