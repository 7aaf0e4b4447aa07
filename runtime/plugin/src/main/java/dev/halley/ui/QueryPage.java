package dev.halley.ui;

import dev.halley.report.QueryReport;
import jakarta.servlet.http.HttpServletRequest;

/** One query's report, as EXPLAIN shows it. */
final class QueryPage extends Page {
  QueryPage(HalleyTab tab) {
    super(tab, "query");
  }

  static Html link(String base, long executionId, String text) {
    return Html.link(base + "/halley/query/?id=" + executionId, text);
  }

  @Override
  Html content(HttpServletRequest request, String base) {
    return tab.report().queries().stream()
        .filter(query -> String.valueOf(query.executionId()).equals(request.getParameter("id")))
        .findFirst()
        .map(query -> details(query, base))
        .orElseGet(() -> Html.of("p", "No such query has ended, or it is no longer retained."));
  }

  private static Html details(QueryReport query, String base) {
    return Html.of("div")
        .add(Html.of("h4", "Query " + query.executionId() + ": " + query.description()))
        .add(
            Html.of("p")
                .add(
                    Html.link(
                        base + "/SQL/execution/?id=" + query.executionId(),
                        "Its metrics, in the SQL tab")))
        .add(Html.of("pre", query.plan().toString()));
  }
}
