package dev.halley.report;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.command.ExecutedCommandExec;
import org.apache.spark.sql.execution.datasources.v2.LeafV2CommandExec;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the report of each query that ends. It must listen on the event log's queue. */
public final class ReportListener extends SparkListener {
  private static final Logger LOG = LoggerFactory.getLogger(ReportListener.class);

  private final SparkContext context;
  private final Consumer<QueryReport> ui;
  private final Map<String, Running> queries = new HashMap<>();
  private final Map<Integer, Running> stages = new HashMap<>();

  private record FinishedStage(int id, long taskMillis, List<Long> metrics) {}

  private record Running(String description, long start, List<FinishedStage> stages) {}

  public ReportListener(SparkContext context, Consumer<QueryReport> ui) {
    this.context = context;
    this.ui = ui;
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted event) {
    Running query =
        event.properties() == null
            ? null
            : queries.get(event.properties().getProperty(SQLExecution.EXECUTION_ID_KEY()));
    if (query != null) {
      stages.put(event.stageInfo().stageId(), query);
    }
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted event) {
    StageInfo stage = event.stageInfo();
    Running query = stages.remove(stage.stageId());
    if (query != null && stage.taskMetrics() != null) {
      List<Long> metrics =
          Scala.list(stage.accumulables().values().toSeq()).stream()
              .map(metric -> metric.id())
              .toList();
      query
          .stages()
          .add(new FinishedStage(stage.stageId(), stage.taskMetrics().executorRunTime(), metrics));
    }
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionStart start) {
      queries.put(
          String.valueOf(start.executionId()),
          new Running(start.description(), start.time(), new ArrayList<>()));
    } else if (event instanceof SparkListenerSQLExecutionEnd end) {
      Running query = queries.remove(String.valueOf(end.executionId()));
      if (query != null && end.qe() != null) {
        finish(query, end);
      }
    }
  }

  private void finish(Running query, SparkListenerSQLExecutionEnd end) {
    SparkPlan plan;
    try {
      plan = end.qe().executedPlan();
    } catch (Exception e) {
      LOG.debug("Query {} failed before it had a plan", end.executionId(), e);
      return;
    }
    // If these run a query, it is an execution of its own.
    if (plan instanceof ExecutedCommandExec
        || plan instanceof LeafV2CommandExec
        || plan instanceof CommandResultExec) {
      return;
    }
    PlanReader reader = new PlanReader(plan);
    List<QueryReport.Stage> times =
        query.stages().stream().map(stage -> locate(stage, reader.stageMetrics())).toList();
    publish(
        new QueryReport(
            end.executionId(),
            query.description(),
            end.time() - query.start(),
            times,
            reader.report()));
  }

  /** A stage's only trace of the operators that it ran is the metrics that it updated. */
  private static QueryReport.Stage locate(FinishedStage stage, Map<Integer, StageMetrics> metrics) {
    List<Integer> operators =
        metrics.entrySet().stream()
            .filter(operator -> !Collections.disjoint(operator.getValue().ids(), stage.metrics()))
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    return new QueryReport.Stage(stage.id(), stage.taskMillis(), operators);
  }

  private void publish(QueryReport report) {
    ui.accept(report);
    var json = ReportJson.write(report);
    // A bus that is stopping drops new events, which would lose an application's last queries. So
    // the log, whose thread this is, gets the event directly.
    if (context.eventLogger().isDefined()) {
      context.eventLogger().get().onOtherEvent(new ReportEvent(json, true));
    }
    context.listenerBus().post(new ReportEvent(json, false));
  }
}
