package dev.halley.report;

import dev.halley.report.QueryReport.Status;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveExecutionUpdate;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;

/** Follows each query and its stages, in a running application or in the replay of a log. */
abstract class ExecutionListener extends SparkListener {
  private final Map<String, Execution> queries = new ConcurrentHashMap<>();
  private final Map<Integer, Execution> stages = new HashMap<>();

  abstract void onEnd(Execution query, SparkListenerSQLExecutionEnd event);

  /** The queries that have not ended. Any thread may ask. */
  final Collection<Execution> running() {
    return queries.values();
  }

  @Override
  public final void onStageSubmitted(SparkListenerStageSubmitted event) {
    Execution query =
        event.properties() == null
            ? null
            : queries.get(event.properties().getProperty(SQLExecution.EXECUTION_ID_KEY(), ""));
    if (query != null) {
      stages.put(event.stageInfo().stageId(), query);
    }
  }

  @Override
  public final void onStageCompleted(SparkListenerStageCompleted event) {
    Execution query = stages.remove(event.stageInfo().stageId());
    if (query != null) {
      query.add(event.stageInfo());
    }
  }

  @Override
  public final void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionStart start) {
      Execution root =
          queries.get(start.rootExecutionId().map(String::valueOf).<String>getOrElse(() -> ""));
      String command = root == null ? start.sparkPlanInfo().nodeName() : root.command;
      queries.put(String.valueOf(start.executionId()), new Execution(start, command));
    } else if (event instanceof SparkListenerSQLAdaptiveExecutionUpdate update) {
      Execution query = queries.get(String.valueOf(update.executionId()));
      if (query != null) {
        query.plan = update.sparkPlanInfo();
      }
    } else if (event instanceof SparkListenerSQLExecutionEnd end) {
      Execution query = queries.remove(String.valueOf(end.executionId()));
      if (query != null) {
        onEnd(query, end);
      }
    }
  }

  static Execution.End endOf(SparkListenerSQLExecutionEnd event) {
    String error = event.errorMessage().getOrElse(() -> "");
    Status status = Status.FAILED;
    if (error.isEmpty()) {
      status = Status.SUCCEEDED;
    } else if (error.startsWith("[SPARK_JOB_CANCELLED]")
        || error.startsWith(InterruptedException.class.getName())) {
      status = Status.CANCELLED;
    }
    return new Execution.End(status, event.time(), error);
  }
}
