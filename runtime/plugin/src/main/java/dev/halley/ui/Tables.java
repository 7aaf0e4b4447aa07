package dev.halley.ui;

import static dev.halley.report.ApplicationReport.COSTLIEST;
import static dev.halley.report.ApplicationReport.title;

import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.report.RankedCause;
import dev.halley.report.ReportText;
import dev.halley.serde.Reason;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * What the tab and the single page both show.
 *
 * @param address where a query's details are
 */
record Tables(Function<QueryReport, String> address) {
  /**
   * The totals and the ranked causes.
   *
   * @param others what stands for those of a cause's queries that are not named
   */
  Html overview(ApplicationReport application, Function<RankedCause, Html> others) {
    Html part = Html.of("div");
    application.summary().forEach(line -> part.add(Html.of("p", line)));
    List<Html> causes = application.rootCauses().stream().map(cause -> row(cause, others)).toList();
    List<Html> headers =
        List.of(
            Html.of("th", "Task time"),
            Html.of("th", "Cause and fix"),
            Html.of("th", "Costliest queries"));
    return causes.isEmpty()
        ? part
        : part.add(Html.of("h4", "Causes, by what they cost"))
            .add(Html.table("causes", headers, causes));
  }

  private Html row(RankedCause cause, Function<RankedCause, Html> others) {
    Html reasons = Html.of("td");
    for (Reason reason : cause.reasons()) {
      reasons.add(Html.of("div", reason.message()));
      ReportText.fix(reason)
          .ifPresent(fix -> reasons.add(note().add(Html.of("strong", "Fix: ")).text(fix)));
    }
    ReportText.noFix(cause.reasons()).ifPresent(line -> reasons.add(note().text(line)));
    reasons.add(Html.of("div", cause.cost() + ".").with("style", "opacity: 0.7"));
    Html queries = Html.of("td");
    for (RankedCause.Cost cost : cause.costs().stream().limit(COSTLIEST).toList()) {
      queries.add(
          Html.of("div")
              .add(Html.link(address.apply(cost.query()), title(cost.query())))
              .text(" (" + cost.time() + ")"));
    }
    if (cause.costs().size() > COSTLIEST) {
      queries.add(others.apply(cause));
    }
    return Html.of("tr").add(Html.cell(cause.time())).add(reasons).add(queries);
  }

  private static Html note() {
    return Html.of("div").with("style", "margin-left: 1em");
  }

  Html queries(List<QueryReport> queries, Function<Column, Html> header) {
    return Html.table(
        "queries",
        Arrays.stream(Column.values())
            .map(
                column ->
                    Html.of("th").with("style", "white-space: nowrap").add(header.apply(column)))
            .toList(),
        queries.stream().map(this::row).toList());
  }

  private Html row(QueryReport query) {
    Html row = Html.of("tr");
    for (Column column : Column.values()) {
      String text = column.text(query);
      row.add(
          switch (column) {
            case DESCRIPTION -> description(query);
            case STATUS ->
                Html.cell(text).with("class", query.error().isEmpty() ? "" : "text-danger");
            case NATIVE -> share(query).text(text);
            case CAUSES -> Html.of("td", text);
            default -> Html.cell(text);
          });
    }
    return row;
  }

  private Html description(QueryReport query) {
    Html cell = Html.of("td").add(Html.link(address.apply(query), query.description()));
    return query.error().isEmpty()
        ? cell
        : cell.add(Html.of("div", query.error()).with("class", "text-danger"));
  }

  /** A bar is green, which a query earns only by running to its end. */
  private static Html share(QueryReport query) {
    return !query.status().isComplete()
        ? Html.cell("")
        : Html.cell("")
            .add(
                Html.of("meter")
                    .with("value", String.valueOf(query.plan().nativeOperators().size()))
                    .with("max", String.valueOf(query.plan().operatorCount())))
            .text(" ");
  }
}
