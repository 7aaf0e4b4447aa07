package dev.halley.ui;

import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;

/** The ranked causes, and a page of the queries with their native share. */
final class OverviewPage extends Page {
  private static final int PAGE_SIZE = 50;

  OverviewPage(HalleyTab tab) {
    super(tab, "");
  }

  @Override
  Html content(HttpServletRequest request, String base) {
    ApplicationReport application = tab.report();
    if (application.queries().isEmpty()) {
      return Html.of("p", "No query has started yet.");
    }
    View view = View.of(request);
    Tables tables = new Tables(query -> QueryPage.address(base, query, view));
    List<QueryReport> queries = view.select(application);
    int pages = Math.max(1, (queries.size() + PAGE_SIZE - 1) / PAGE_SIZE);
    int page = view.page(pages);
    View unfiltered =
        view.showing(View.SEARCH, "").with(View.CAUSE, "").with(View.HOUSEKEEPING, "");
    Html overview =
        tables.overview(
            application,
            cause ->
                link(
                    base,
                    unfiltered.with(View.CAUSE, cause.key()),
                    "All " + cause.costs().size() + " queries"));
    Html choices = Html.of("p", "%d found. Page %d of %d.".formatted(queries.size(), page, pages));
    if (page > 1) {
      choices.add(choice(base, view.with(View.PAGE, String.valueOf(page - 1)), "Previous"));
    }
    if (page < pages) {
      choices.add(choice(base, view.with(View.PAGE, String.valueOf(page + 1)), "Next"));
    }
    if (!view.with(View.PAGE, "").equals(unfiltered)) {
      choices.add(choice(base, unfiltered, "Show all your queries"));
    }
    if (view.get(View.HOUSEKEEPING).isEmpty()
        && application.queries().stream().anyMatch(QueryReport::isHousekeeping)) {
      choices.add(choice(base, unfiltered.with(View.HOUSEKEEPING, "true"), "Show housekeeping"));
    }
    return overview
        .add(Html.of("h4", heading(view)).with("id", "list"))
        .add(search(base, view))
        .add(choices)
        .add(
            tables.queries(
                queries.subList((page - 1) * PAGE_SIZE, Math.min(queries.size(), page * PAGE_SIZE)),
                column ->
                    link(
                        base,
                        view.sortedBy(column),
                        column.title
                            + (column != view.sort() ? "" : view.isAscending() ? " ▴" : " ▾"))));
  }

  static Html link(String base, View view, String text) {
    return Html.link(base + "/halley/" + view.queryString() + "#list", text);
  }

  private static Html choice(String base, View view, String text) {
    return link(base, view, text).with("style", "margin-left: 1em");
  }

  private static String heading(View view) {
    if (!view.get(View.CAUSE).isEmpty()) {
      return "Queries with that cause";
    }
    return view.get(View.HOUSEKEEPING).isEmpty() ? "Queries" : "Housekeeping queries";
  }

  private static Html search(String base, View view) {
    Html form =
        Html.of("form")
            .with("action", base + "/halley/#list")
            .with("style", "margin-bottom: 0.5em");
    view.showing(View.SEARCH, "")
        .parameters()
        .forEach((name, value) -> form.add(input("hidden", name, value)));
    return form.add(
            input("search", View.SEARCH, view.get(View.SEARCH))
                .with("size", "40")
                .with("aria-label", "Search the queries")
                .with("placeholder", "Description, status, error or cause"))
        .text(" ")
        .add(Html.of("button", "Search"));
  }

  private static Html input(String type, String name, String value) {
    return Html.of("input").with("type", type).with("name", name).with("value", value);
  }
}
