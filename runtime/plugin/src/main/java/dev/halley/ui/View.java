package dev.halley.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.report.RankedCause;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.text.StringEscapeUtils;

/** Which queries the list shows, and in what order. It lives in the address, which links carry. */
record View(Map<String, String> parameters) {
  static final String SEARCH = "search";
  static final String CAUSE = "cause";
  static final String HOUSEKEEPING = "housekeeping";
  static final String PAGE = "page";
  private static final String SORT = "sort";
  private static final String ASCENDING = "ascending";

  static View of(HttpServletRequest request) {
    View view = new View(Map.of());
    for (String name : List.of(SEARCH, CAUSE, HOUSEKEEPING, PAGE, SORT, ASCENDING)) {
      String value = request.getParameter(name);
      // Spark's filter has escaped it, and the page escapes all text again.
      view = view.with(name, value == null ? "" : StringEscapeUtils.unescapeHtml4(value));
    }
    return view;
  }

  String get(String name) {
    return parameters.getOrDefault(name, "");
  }

  /** An empty value takes the parameter away. */
  View with(String name, String value) {
    Map<String, String> changed = new TreeMap<>(parameters);
    changed.put(name, value);
    changed.values().removeIf(String::isEmpty);
    return new View(changed);
  }

  /** Another list, from its first page. */
  View showing(String name, String value) {
    return with(name, value).with(PAGE, "");
  }

  /** A second click on a column turns its order round. */
  View sortedBy(Column column) {
    return showing(SORT, column.name())
        .with(ASCENDING, column == sort() && !isAscending() ? "true" : "");
  }

  Column sort() {
    return EnumUtils.getEnum(Column.class, get(SORT), Column.ID);
  }

  boolean isAscending() {
    return parameters.containsKey(ASCENDING);
  }

  /** The page's number, from one to {@code last}. */
  int page(int last) {
    return Math.max(1, Math.min(last, NumberUtils.toInt(get(PAGE), 1)));
  }

  String queryString() {
    return parameters.entrySet().stream()
        .map(each -> each.getKey() + "=" + URLEncoder.encode(each.getValue(), UTF_8))
        .collect(joining("&", "?", ""));
  }

  List<QueryReport> select(ApplicationReport application) {
    Stream<QueryReport> queries =
        parameters.containsKey(CAUSE)
            ? application.rootCauses().stream()
                .filter(cause -> cause.key().equals(get(CAUSE)))
                .flatMap(cause -> cause.costs().stream().map(RankedCause.Cost::query))
            : application.queries().stream()
                .filter(query -> query.isHousekeeping() == parameters.containsKey(HOUSEKEEPING));
    Comparator<QueryReport> order = sort().order().thenComparing(Column.ID.order());
    return queries.filter(this::matches).sorted(isAscending() ? order : order.reversed()).toList();
  }

  /** Every word must be somewhere in the query's row, its error or its dispatched functions. */
  private boolean matches(QueryReport query) {
    if (get(SEARCH).isBlank()) {
      return true;
    }
    String text =
        Stream.of(
                Stream.of(Column.ID, Column.DESCRIPTION, Column.STATUS, Column.CAUSES)
                    .map(column -> column.text(query)),
                Stream.of(query.error()),
                query.plan().dispatched().stream().map(each -> each.function()))
            .flatMap(words -> words)
            .collect(joining(" "));
    return Arrays.stream(plain(get(SEARCH)).split("\\s+")).allMatch(plain(text)::contains);
  }

  /** Spark's filter takes single quotes out of a parameter. */
  private static String plain(String text) {
    return text.toLowerCase(Locale.ROOT).replace("'", "");
  }
}
