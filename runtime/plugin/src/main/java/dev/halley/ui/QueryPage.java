package dev.halley.ui;

import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import jakarta.servlet.http.HttpServletRequest;

/** One query's report, as EXPLAIN shows it, but with whole lines. */
final class QueryPage extends Page {
  QueryPage(HalleyTab tab) {
    super(tab, "query");
  }

  /** The address keeps the list's view, for the way back. */
  static String address(String base, QueryReport query, View view) {
    return base
        + "/halley/query/"
        + view.with("id", String.valueOf(query.executionId())).queryString();
  }

  @Override
  Html content(HttpServletRequest request, String base) {
    ApplicationReport application = tab.report();
    Html back = OverviewPage.link(base, View.of(request), "Back to the list");
    return application.queries().stream()
        .filter(query -> String.valueOf(query.executionId()).equals(request.getParameter("id")))
        .findFirst()
        .map(
            query ->
                Html.of("div")
                    .add(Html.of("h4", "Query " + query.executionId() + ": " + query.description()))
                    .add(
                        Html.of("p")
                            .add(back)
                            .text(" · ")
                            .add(
                                Html.link(
                                    base + "/SQL/execution/?id=" + query.executionId(),
                                    "Its metrics, in the SQL tab")))
                    .add(Html.lines(application.details(query))))
        .orElseGet(
            () ->
                Html.of(
                        "p",
                        "No such query has a report. A command with no operators has none, and old queries are dropped. ")
                    .add(back));
  }
}
