package dev.halley.testkit.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * One query, with its data and its settings.
 *
 * @param filters whether the term is the condition of a filter, and not a projected value
 * @param rows the positions in the term's columns that make up the table
 */
record Trial(Term term, boolean filters, List<Integer> rows, Map<String, String> settings) {
  /** Projects a term over its first row, under default settings. */
  static Trial of(Term term) {
    return new Trial(term, false, List.of(0), Map.of());
  }

  Trial projecting(Term other) {
    return new Trial(other, false, rows, settings);
  }

  Trial over(List<Integer> fewer) {
    return new Trial(term, filters, fewer, settings);
  }

  /** Statements that repeat the trial in any Spark session. */
  String script() {
    StringBuilder script = new StringBuilder();
    new TreeMap<>(settings)
        .forEach((key, value) -> script.append("SET ").append(key + "=" + value).append(";\n"));
    String names =
        IntStream.range(0, term.columns().size()).mapToObj(i -> ", c" + i).collect(joining());
    return script
        .append("CREATE TABLE t USING parquet AS SELECT * FROM VALUES ")
        .append(rows.stream().map(this::rowSql).collect(joining(", ")))
        .append(" AS t(id" + names + ");\n")
        .append(
            filters ? "SELECT * FROM t WHERE " + term.sql() : "SELECT " + term.sql() + " FROM t")
        .append(";")
        .toString();
  }

  private String rowSql(int row) {
    return term.columns().stream()
        .map(column -> ", " + Literals.sql(column.values().get(row), column.type()))
        .collect(joining("", "(" + row, ")"));
  }
}
