package dev.halley.report;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.internal.SQLConf;

/** Hears the events of an application that ran without Halley, and guesses its reports. */
public final class Estimate extends ExecutionListener {
  /** Spark has redacted the plans in its events already. */
  private final Wording wording = new Wording(new SQLConf());

  private final List<QueryReport> queries = new ArrayList<>();

  /** The queries that have ended. */
  public ApplicationReport report() {
    return new ApplicationReport(List.copyOf(queries), true);
  }

  @Override
  void onEnd(Execution query, SparkListenerSQLExecutionEnd event) {
    Execution.End end = endOf(event);
    if (!query.hasPlan()) {
      queries.add(query.reportWithoutPlan(end, wording));
    } else if (!isCommand(query)) {
      Outline outline = new PlanGuess(query, wording).outline();
      queries.add(query.report(end, new Report(true, outline.nodes()), outline, wording));
    }
  }

  private static boolean isCommand(Execution query) {
    String name = query.plan.nodeName();
    return query.plan.children().isEmpty()
        && (name.startsWith("Execute ") || !(query.hasStages() || name.contains("Scan")));
  }
}
