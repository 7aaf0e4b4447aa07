package dev.halley.ui;

import static dev.halley.report.ApplicationReport.seconds;

import dev.halley.report.ApplicationReport;
import dev.halley.report.ApplicationReport.RankedCause;
import dev.halley.report.QueryReport;
import dev.halley.report.Report;
import dev.halley.report.ReportText;
import dev.halley.serde.Reason;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Comparator;
import java.util.List;

/** The ranked root causes, and every query with its native share. */
final class OverviewPage extends Page {
  private static final int LINKS_PER_CAUSE = 10;

  OverviewPage(HalleyTab tab) {
    super(tab, "");
  }

  @Override
  Html content(HttpServletRequest request, String base) {
    ApplicationReport application = tab.report();
    if (application.queries().isEmpty()) {
      return Html.of("p", "No query has ended yet.");
    }
    Html page = Html.of("div").add(Html.of("p", application.summary()));
    List<Html> causes = application.rootCauses().stream().map(cause -> row(cause, base)).toList();
    if (!causes.isEmpty()) {
      page.add(Html.of("h4", "Root causes, by the task time of the stages that they keep on Spark"))
          .add(Html.table("causes", List.of("Task time", "Cause and fix", "Queries"), causes));
    }
    List<Html> queries =
        application.queries().stream()
            .sorted(Comparator.comparingLong(QueryReport::executionId).reversed())
            .map(query -> row(query, base))
            .toList();
    return page.add(Html.of("h4", "Queries"))
        .add(
            Html.table(
                "queries",
                List.of(
                    "ID",
                    "Description",
                    "Duration",
                    "Native operators",
                    "Dispatched",
                    "Root causes"),
                queries));
  }

  private static Html row(RankedCause cause, String base) {
    Html reasons = Html.of("td");
    for (Reason reason : cause.reasons()) {
      reasons.add(Html.of("div", reason.message()));
      ReportText.fix(reason)
          .ifPresent(
              fix ->
                  reasons.add(
                      Html.of("div")
                          .with("class", "ml-3")
                          .add(Html.of("strong", "Fix: "))
                          .text(fix)));
    }
    ReportText.noFix(cause.reasons())
        .ifPresent(line -> reasons.add(Html.of("div", line).with("class", "ml-3")));
    Html queries = Html.of("td");
    cause.queries().stream()
        .limit(LINKS_PER_CAUSE)
        .forEach(id -> queries.add(QueryPage.link(base, id, id.toString())).text(" "));
    int more = cause.queries().size() - LINKS_PER_CAUSE;
    return Html.of("tr")
        .add(Html.cell(seconds(cause.taskMillis()), (double) cause.taskMillis()))
        .add(reasons)
        .add(queries.text(more > 0 ? "and " + more + " more" : ""));
  }

  private static Html row(QueryReport query, String base) {
    Report plan = query.plan();
    int accepted = plan.nativeOperators().size();
    int operators = plan.operatorCount();
    Html share =
        Html.of("meter")
            .with("value", String.valueOf(accepted))
            .with("max", String.valueOf(operators));
    List<String> subjects =
        plan.rootCauses().stream()
            .map(cause -> cause.reasons().get(0).subject())
            .distinct()
            .toList();
    return Html.of("tr")
        .add(Html.of("td", String.valueOf(query.executionId())))
        .add(Html.of("td").add(QueryPage.link(base, query.executionId(), query.description())))
        .add(Html.cell(seconds(query.millis()), (double) query.millis()))
        .add(
            Html.cell("", (double) accepted / Math.max(1, operators))
                .add(share)
                .text(
                    " "
                        + accepted
                        + " of "
                        + operators
                        + (plan.explainOnly() ? " (explain only)" : "")))
        .add(Html.of("td", String.valueOf(plan.dispatched().size())))
        .add(Html.of("td", String.join(", ", subjects)));
  }
}
