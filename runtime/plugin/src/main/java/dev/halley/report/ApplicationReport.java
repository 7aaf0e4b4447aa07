package dev.halley.report;

import static java.util.stream.Collectors.joining;

import dev.halley.report.QueryReport.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.StringUtils;

/**
 * The reports of an application's queries, and what they have in common.
 *
 * @param estimated whether they are guessed from the plans of a run without Halley
 */
public record ApplicationReport(List<QueryReport> queries, boolean estimated) {
  /** How many of a cause's queries are named. */
  public static final int COSTLIEST = 3;

  private static final String UNKNOWABLE =
      "A log has the plans' text, but not the types of their columns, the options of their files or the code of their functions. Any of these can keep an operator on Spark, and some expressions will run at Spark's speed inside native operators. Nor does a log tell how much faster a native stage is. For the exact plans, run once with spark.halley.explainOnly=true.";

  /** The user's own queries, without a table format's housekeeping. */
  public List<QueryReport> ownQueries() {
    return queries.stream().filter(query -> !query.isHousekeeping()).toList();
  }

  /** The root causes and dispatched functions of the user's queries, the costliest first. */
  public List<RankedCause> rootCauses() {
    return RankedCause.in(ownQueries());
  }

  /** The totals, in a few paragraphs. */
  public List<String> summary() {
    List<QueryReport> complete =
        ownQueries().stream().filter(query -> query.status().isComplete()).toList();
    List<String> lines = new ArrayList<>();
    if (estimated) {
      lines.add("This is an estimate, from the plans of an application that ran without Halley.");
    }
    lines.add(totals(complete));
    if (estimated) {
      lines.add(coverage(complete));
    }
    long trials = sum(complete, query -> query.plan().explainOnly() ? 1 : 0);
    if (trials > 0 && !estimated) {
      lines.add(
          trials
              + " of the queries ran on Spark under spark.halley.explainOnly, and count as Halley would have run them.");
    }
    lines.add(incomplete());
    lines.add(housekeeping());
    lines.add(estimated ? UNKNOWABLE : "");
    return lines.stream().filter(line -> !line.isEmpty()).toList();
  }

  private String totals(List<QueryReport> complete) {
    long accepted = sum(complete, query -> query.plan().nativeOperators().size());
    long operators = sum(complete, query -> query.plan().operatorCount());
    return "Queries that %s native: %d of %d. Native operators: %d of %d (%s). Task time: %s."
        .formatted(
            estimated ? "would stay" : "stay",
            sum(complete, query -> query.plan().sparkOperators().isEmpty() ? 1 : 0),
            complete.size(),
            accepted,
            operators,
            percent(accepted, operators),
            seconds(sum(complete, QueryReport::taskMillis)));
  }

  private static String coverage(List<QueryReport> complete) {
    long all = sum(complete, QueryReport::taskMillis);
    long some = timeOfStages(complete, kinds -> kinds.contains(Node.Kind.NATIVE));
    long whole =
        timeOfStages(complete, kinds -> !kinds.isEmpty() && !kinds.contains(Node.Kind.SPARK));
    return "Stages that would be wholly native took %s (%s), and those that would be partly native %s (%s). Jobs outside SQL and DataFrames are not counted."
        .formatted(
            seconds(whole), percent(whole, all), seconds(some - whole), percent(some - whole, all));
  }

  private static long timeOfStages(List<QueryReport> queries, Predicate<List<Node.Kind>> engines) {
    return sum(
        queries,
        query ->
            query.stages().stream()
                .filter(
                    stage ->
                        engines.test(
                            stage.operators().stream()
                                .map(id -> query.plan().node(id).kind())
                                .toList()))
                .mapToLong(QueryReport.Stage::taskMillis)
                .sum());
  }

  private String incomplete() {
    List<String> counts = new ArrayList<>();
    for (Status status : Status.values()) {
      long count = sum(ownQueries(), query -> query.status() == status ? 1 : 0);
      if (count > 0 && !status.isComplete()) {
        counts.add(count + " " + name(status));
      }
    }
    return counts.isEmpty() ? "" : "Not counted: " + String.join(", ", counts) + ".";
  }

  private String housekeeping() {
    List<QueryReport> chores = queries.stream().filter(QueryReport::isHousekeeping).toList();
    return chores.isEmpty()
        ? ""
        : "Set apart: the housekeeping of %s, which took %s in %d %s. Nothing needs doing about it."
            .formatted(
                chores.stream()
                    .map(QueryReport::housekeepingOf)
                    .distinct()
                    .collect(joining(" and ")),
                seconds(sum(chores, QueryReport::taskMillis)),
                chores.size(),
                chores.size() == 1 ? "query" : "queries");
  }

  private static long sum(List<QueryReport> queries, ToLongFunction<QueryReport> value) {
    return queries.stream().mapToLong(value).sum();
  }

  private static String percent(long part, long whole) {
    return Math.round(100.0 * part / Math.max(1, whole)) + "%";
  }

  public static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.2f s", millis / 1000.0);
  }

  public static String name(Status status) {
    return status.name().toLowerCase(Locale.ROOT);
  }

  /** A query's description, on one short line. */
  public static String title(QueryReport query) {
    return StringUtils.abbreviate(query.description().replaceAll("[\\s\\p{Cntrl}]+", " "), 60);
  }

  /** How one of the queries ended, its causes and its plan, with no line cut short. */
  public String details(QueryReport query) {
    Report plan = query.plan();
    StringBuilder text = new StringBuilder();
    if (!query.status().isComplete()) {
      text.append("Status: ").append(name(query.status())).append('\n');
      text.append(query.error().isEmpty() ? "" : query.error() + "\n").append('\n');
    }
    if (plan.nodes().isEmpty()) {
      return text + "Spark made no plan for it.\n";
    }
    if (query.isHousekeeping()) {
      text.append("This is housekeeping of ")
          .append(query.housekeepingOf())
          .append(". Nothing needs doing about it.\n\n");
    }
    return text
        + (estimated ? "Estimate: " + ReportText.counts(plan) + "." : plan.summary())
        + "\n"
        + new ReportText(plan, Integer.MAX_VALUE).causesAndPlan();
  }

  public String toJson() {
    return ReportJson.write(this).toString();
  }

  /** The summary and the ranked causes. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(String.join("\n", summary())).append('\n');
    int rank = 0;
    for (RankedCause cause : rootCauses()) {
      text.append("\nCause %d. %s:\n".formatted(++rank, cause.cost()));
      text.append(ReportText.cause(cause.reasons()));
      for (RankedCause.Cost cost : cause.costs().stream().limit(COSTLIEST).toList()) {
        text.append(
            "  In query %d (%s): %s\n"
                .formatted(cost.query().executionId(), cost.time(), title(cost.query())));
      }
      int more = cause.costs().size() - COSTLIEST;
      text.append(more > 0 ? "  and " + more + " more\n" : "");
    }
    return text.toString();
  }
}
