package dev.halley.report;

import dev.halley.report.QueryReport.Status;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.jspecify.annotations.Nullable;

/** Makes the report of each query that ends. It must listen on the event log's queue. */
public final class ReportListener extends ExecutionListener {
  private final SparkContext context;
  private final int retained;
  private final Deque<QueryReport> ended = new ArrayDeque<>();

  /** Keeps the last {@code retained} reports for {@link #application}. */
  public ReportListener(SparkContext context, int retained) {
    this.context = context;
    this.retained = retained;
  }

  /** The retained queries and those that are running. Any thread may ask. */
  public ApplicationReport application() {
    List<QueryReport> queries;
    synchronized (ended) {
      queries = new ArrayList<>(ended);
    }
    Execution.End now = new Execution.End(Status.RUNNING, System.currentTimeMillis(), "");
    for (Execution query : running()) {
      report(query, SQLExecution.getQueryExecution(query.id), now).ifPresent(queries::add);
    }
    return new ApplicationReport(queries, false);
  }

  @Override
  void onEnd(Execution query, SparkListenerSQLExecutionEnd event) {
    report(query, event.qe(), endOf(event)).ifPresent(this::publish);
  }

  private static Optional<QueryReport> report(
      Execution query, @Nullable QueryExecution planning, Execution.End end) {
    if (planning == null) {
      return Optional.empty();
    }
    // Asking again for a plan that failed would put this thread's frames into the user's exception.
    if (!query.hasPlan()) {
      return Optional.of(
          query.reportWithoutPlan(end, new Wording(planning.sparkSession().sessionState().conf())));
    }
    SparkPlan plan = planning.executedPlan();
    // The first only gives the result of a command that has run.
    if (plan instanceof CommandResultExec || PlanReader.isCommand(plan)) {
      return Optional.empty();
    }
    PlanReader reader = new PlanReader(plan);
    return Optional.of(query.report(end, reader.report(), reader.outline(), reader.wording()));
  }

  private void publish(QueryReport report) {
    synchronized (ended) {
      ended.addLast(report);
      if (ended.size() > retained) {
        ended.removeFirst();
      }
    }
    var json = ReportJson.write(report);
    // A bus that is stopping drops new events, which would lose an application's last queries. So
    // the log, whose thread this is, gets the event directly.
    if (context.eventLogger().isDefined()) {
      context.eventLogger().get().onOtherEvent(new ReportEvent(json, true));
    }
    context.listenerBus().post(new ReportEvent(json, false));
  }
}
