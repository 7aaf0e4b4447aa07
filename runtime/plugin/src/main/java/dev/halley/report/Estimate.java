package dev.halley.report;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.scheduler.SparkListenerEnvironmentUpdate;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.internal.SQLConf;

/** Hears the events of an application that ran without Halley, and guesses its reports. */
public final class Estimate extends ExecutionListener {
  /** The first holds. Spark applies them to a plan's whole text, but not to its single lines. */
  private static final List<String> REDACTION =
      List.of(SQLConf.SQL_STRING_REDACTION_PATTERN().key(), "spark.redaction.string.regex");

  private final Map<String, String> settings = new HashMap<>();
  private final List<QueryReport> queries = new ArrayList<>();

  /** The queries that have ended. */
  public ApplicationReport report() {
    return new ApplicationReport(List.copyOf(queries), true);
  }

  @Override
  public void onEnvironmentUpdate(SparkListenerEnvironmentUpdate event) {
    Scala.list(event.environmentDetails().apply("Spark Properties"))
        .forEach(each -> settings.put(each._1(), each._2()));
  }

  @Override
  void onEnd(Execution query, SparkListenerSQLExecutionEnd event) {
    Wording wording = wordingOf(query);
    Execution.End end = endOf(event);
    if (!query.hasPlan()) {
      queries.add(query.reportWithoutPlan(end, wording));
    } else if (!isCommand(query)) {
      Outline outline = new PlanGuess(query, wording).outline();
      queries.add(query.report(end, new Report(true, outline.nodes()), outline, wording));
    }
  }

  /** Where the log hides the pattern itself, any text may be a secret. */
  private Wording wordingOf(Execution query) {
    SQLConf conf = new SQLConf();
    REDACTION.stream()
        .flatMap(key -> Stream.of(query.settings.get(key), settings.get(key)))
        .filter(Objects::nonNull)
        .findFirst()
        .map(pattern -> pattern.endsWith("(redacted)") ? "(?s).+" : pattern)
        .ifPresent(pattern -> conf.setConfString(REDACTION.get(0), pattern));
    return new Wording(conf);
  }

  private static boolean isCommand(Execution query) {
    String name = query.plan.nodeName();
    return query.plan.children().isEmpty()
        && (name.startsWith("Execute ") || !(query.hasStages() || name.contains("Scan")));
  }
}
