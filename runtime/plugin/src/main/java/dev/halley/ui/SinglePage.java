package dev.halley.ui;

import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import java.util.List;

/** An application's report as one HTML file, which loads nothing else. */
public final class SinglePage {
  private static final String STYLE =
      """
      body { font: 15px/1.4 system-ui, sans-serif; margin: 2em }
      table { border-collapse: collapse; width: 100% }
      th, td { border: 1px solid #ccc; padding: 0.3em 0.5em; text-align: left; vertical-align: top }
      pre { background: #f5f5f5; padding: 0.8em }
      .text-danger { color: #c62828 }
      """;

  private SinglePage() {}

  public static String of(ApplicationReport application, String title) {
    Tables tables = new Tables(query -> "#query-" + query.executionId());
    List<QueryReport> queries =
        application.ownQueries().stream().sorted(Column.TASKS.order().reversed()).toList();
    Html body =
        Html.of("body")
            .add(Html.of("h2", title))
            .add(
                tables.overview(
                    application,
                    cause ->
                        Html.of(
                            "div",
                            "and "
                                + (cause.costs().size() - ApplicationReport.COSTLIEST)
                                + " more")))
            .add(Html.of("h4", "Queries, by task time"))
            .add(tables.queries(queries, column -> Html.of("span", column.title)));
    for (QueryReport query : queries) {
      body.add(
              Html.of("h4", "Query " + query.executionId() + ": " + query.description())
                  .with("id", "query-" + query.executionId()))
          .add(Html.lines(application.details(query)));
    }
    Html head =
        Html.of("head")
            .add(Html.of("meta").with("charset", "utf-8"))
            .add(Html.of("title", title))
            .add(Html.of("style", STYLE));
    return "<!DOCTYPE html>\n"
        + Html.of("html").with("lang", "en").add(head).add(body).node()
        + "\n";
  }
}
