package dev.halley.report;

import dev.halley.exec.EngineMetrics;
import dev.halley.exec.Scala;
import dev.halley.report.QueryReport.Stage;
import dev.halley.report.QueryReport.Status;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.spark.InternalAccumulator;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.execution.SparkPlanInfo;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import scala.jdk.javaapi.CollectionConverters;

/** What Spark's events have told of one query so far. */
final class Execution {
  final long id;

  /** The name of the command that started it, or else of its own root. */
  final String command;

  /** Its latest plan. It has no name if Spark failed to make one. */
  volatile SparkPlanInfo plan;

  /** The settings in which its session differs from the application. */
  final Map<String, String> settings;

  private final String description;
  private final long start;
  private final List<FinishedStage> stages = new CopyOnWriteArrayList<>();

  /**
   * One attempt at a stage.
   *
   * @param times the sums of the metrics that a report needs, by title
   */
  private record FinishedStage(int id, Set<Long> metrics, Map<String, Long> times) {}

  /** A metric keeps growing over a stage's attempts, and each is charged with its own part. */
  private final Map<Long, Long> charged = new HashMap<>();

  Execution(SparkListenerSQLExecutionStart event, String command) {
    id = event.executionId();
    description = event.description();
    start = event.time();
    plan = event.sparkPlanInfo();
    // The logs of early Sparks have none.
    settings =
        event.modifiedConfigs() == null
            ? Map.of()
            : CollectionConverters.asJava(event.modifiedConfigs());
    this.command = command;
  }

  boolean hasPlan() {
    return !plan.nodeName().isEmpty();
  }

  boolean hasStages() {
    return !stages.isEmpty();
  }

  boolean updated(long metric) {
    return stages.stream().anyMatch(stage -> stage.metrics.contains(metric));
  }

  void add(StageInfo stage) {
    FinishedStage finished = new FinishedStage(stage.stageId(), new HashSet<>(), new TreeMap<>());
    for (AccumulableInfo metric : Scala.list(stage.accumulables().values().toSeq())) {
      finished.metrics.add(metric.id());
      String title = metric.name().getOrElse(() -> "");
      if (isTime(title) && metric.value().isDefined()) {
        // An event log has a SQL metric's value as text.
        long total = Long.parseLong(metric.value().get().toString());
        long part = total - charged.getOrDefault(metric.id(), 0L);
        charged.put(metric.id(), total);
        finished.times.merge(title, Math.max(0, part), Long::sum);
      }
    }
    stages.add(finished);
  }

  private static boolean isTime(String title) {
    return title.equals(InternalAccumulator.EXECUTOR_RUN_TIME())
        || title.equals(EngineMetrics.ENGINE_TITLE)
        || title.equals(EngineMetrics.CONVERSION_TITLE)
        || title.startsWith(EngineMetrics.DISPATCH_TITLE);
  }

  /** How a query ended, and when; or that it still runs. */
  record End(Status status, long time, String error) {}

  QueryReport report(End end, Report plan, Outline outline, Wording wording) {
    return new QueryReport(
        id,
        description,
        end.time - start,
        stages.stream().map(stage -> report(stage, outline, wording)).toList(),
        plan,
        end.status,
        wording.error(end.error),
        Housekeeping.of(plan, command));
  }

  QueryReport reportWithoutPlan(End end, Wording wording) {
    return report(end, new Report(false, List.of()), new Outline(), wording);
  }

  private static Stage report(FinishedStage stage, Outline outline, Wording wording) {
    Map<String, Long> dispatched = new TreeMap<>();
    stage.times.forEach(
        (title, nanos) -> {
          if (title.startsWith(EngineMetrics.DISPATCH_TITLE)) {
            String function = title.substring(EngineMetrics.DISPATCH_TITLE.length());
            dispatched.merge(wording.clean(function), millis(nanos), Long::sum);
          }
        });
    return new Stage(
        stage.id,
        stage.times.getOrDefault(InternalAccumulator.EXECUTOR_RUN_TIME(), 0L),
        outline.operatorsThatUpdate(stage.metrics),
        millis(stage.times.getOrDefault(EngineMetrics.ENGINE_TITLE, 0L)),
        millis(stage.times.getOrDefault(EngineMetrics.CONVERSION_TITLE, 0L)),
        dispatched);
  }

  private static long millis(long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(nanos);
  }
}
