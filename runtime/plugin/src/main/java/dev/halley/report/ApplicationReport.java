package dev.halley.report;

import dev.halley.serde.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The reports of an application's queries, and what they have in common. */
public record ApplicationReport(List<QueryReport> queries) {
  /**
   * One root cause, over all the queries that have it.
   *
   * @param taskMillis the task time of the stages that it affects; a stage with two causes counts
   *     for both
   * @param queries their execution ids
   */
  public record RankedCause(List<Reason> reasons, long taskMillis, List<Long> queries) {
    private RankedCause plus(RankedCause other) {
      List<Long> both = new ArrayList<>(queries);
      both.addAll(other.queries);
      return new RankedCause(reasons, taskMillis + other.taskMillis, both);
    }
  }

  /** The root causes, starting with the one whose stages took longest. */
  public List<RankedCause> rootCauses() {
    Map<List<Reason>, RankedCause> causes = new LinkedHashMap<>();
    for (QueryReport query : queries) {
      for (RootCause cause : query.plan().rootCauses()) {
        RankedCause here =
            new RankedCause(cause.reasons(), query.taskMillis(cause), List.of(query.executionId()));
        causes.merge(cause.reasons(), here, RankedCause::plus);
      }
    }
    return causes.values().stream()
        .sorted(Comparator.comparingLong(RankedCause::taskMillis).reversed())
        .toList();
  }

  public String summary() {
    List<Report> plans = queries.stream().map(QueryReport::plan).toList();
    long trials = plans.stream().filter(Report::explainOnly).count();
    return "Queries that stay native: %d of %d. Native operators: %d of %d. Task time: %s.%s"
        .formatted(
            plans.stream().filter(plan -> plan.sparkOperators().isEmpty()).count(),
            plans.size(),
            plans.stream().mapToInt(plan -> plan.nativeOperators().size()).sum(),
            plans.stream().mapToInt(Report::operatorCount).sum(),
            seconds(
                queries.stream()
                    .flatMap(query -> query.stages().stream())
                    .mapToLong(QueryReport.Stage::taskMillis)
                    .sum()),
            trials == 0
                ? ""
                : " "
                    + trials
                    + " of the queries ran on Spark under spark.halley.explainOnly, and count as Halley would have run them.");
  }

  public static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.2f s", millis / 1000.0);
  }

  public String toJson() {
    return ReportJson.write(this).toString();
  }

  /** The summary and the ranked causes. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(summary()).append('\n');
    int rank = 0;
    for (RankedCause cause : rootCauses()) {
      text.append(
          "\nCause %d affects %s of task time, in queries %s:\n"
              .formatted(++rank, seconds(cause.taskMillis()), cause.queries()));
      text.append(ReportText.cause(cause.reasons()));
    }
    return text.toString();
  }
}
