package dev.halley.testkit;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.halley.testkit.Answer.Failure;
import dev.halley.testkit.Answer.Rows;
import dev.halley.testkit.Ordering.Tie;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;

/** Compares an answer with Spark's. */
public final class Comparison {
  private static final int SHOWN = 10;

  private Comparison() {}

  /**
   * How {@code actual} differs from {@code expected}, if it does.
   *
   * @param query what gave {@code expected}; its session must have Halley off, because it may run
   *     again to find the rows that tie
   * @param tolerance the relative error allowed in floating-point values; 0 compares their bits
   */
  public static Optional<String> difference(
      Dataset<?> query, Answer expected, Answer actual, double tolerance) {
    if (expected instanceof Rows want && actual instanceof Rows got) {
      return rowDifference(query, want, got, tolerance);
    } else if (expected instanceof Failure want
        && actual instanceof Failure got
        && want.type().equals(got.type())
        && want.condition().equals(got.condition())) {
      return Optional.empty();
    }
    return Optional.of("Spark gave " + expected + "\nbut this run gave " + actual);
  }

  private static Optional<String> rowDifference(
      Dataset<?> query, Rows expected, Rows actual, double tolerance) {
    if (!expected.types().equals(actual.types())) {
      return Optional.of("Spark's columns are " + expected.types() + ", not " + actual.types());
    } else if (Values.close(expected.rows(), actual.rows(), tolerance)) {
      return Optional.empty();
    }
    int count = actual.rows().size();
    if (count != expected.rows().size()) {
      return Optional.of(describe(expected, actual, tolerance));
    }
    int start = 0;
    for (Tie tie : Ordering.ties(query).orElse(List.of(new Tie(expected.rows(), count)))) {
      int end = Math.min(count, start + tie.taken());
      if (!without(actual.rows().subList(start, end), tie.rows(), tolerance).isEmpty()) {
        break;
      }
      start = end;
    }
    return start == count ? Optional.empty() : Optional.of(describe(expected, actual, tolerance));
  }

  private static String describe(Rows expected, Rows actual, double tolerance) {
    List<List<?>> missing = without(expected.rows(), actual.rows(), tolerance);
    List<List<?>> extra = without(actual.rows(), expected.rows(), tolerance);
    if (missing.isEmpty() && extra.isEmpty()) {
      return "The rows are in the wrong order. Spark gave "
          + expected
          + "\nbut this run gave "
          + actual;
    }
    return "Spark gave %d rows of %s, and this run %d.\nOnly from Spark: %d%s\nOnly from this run: %d%s%s"
        .formatted(
            expected.rows().size(),
            expected.types(),
            actual.rows().size(),
            missing.size(),
            listed(missing),
            extra.size(),
            listed(extra),
            missing.isEmpty() || extra.isEmpty() ? "" : columns(missing.get(0), extra.get(0)));
  }

  private static String columns(List<?> expected, List<?> actual) {
    return "\nThe first of each differ in columns "
        + IntStream.range(0, expected.size())
            .filter(i -> !Values.close(expected.get(i), actual.get(i), 0))
            .mapToObj(i -> i + 1)
            .toList();
  }

  /** The rows that are left when each row of {@code others} has cancelled one. */
  private static List<List<?>> without(List<List<?>> rows, List<List<?>> others, double tolerance) {
    Multiset<List<?>> unused = LinkedHashMultiset.create(others);
    List<List<?>> left = new ArrayList<>(rows);
    left.removeIf(unused::remove);
    if (tolerance > 0) {
      left.removeIf(
          row ->
              unused.stream()
                  .filter(other -> Values.close(other, row, tolerance))
                  .findFirst()
                  .map(unused::remove)
                  .orElse(false));
    }
    return left;
  }

  static String listed(List<List<?>> rows) {
    StringBuilder text = new StringBuilder();
    rows.stream().limit(SHOWN).forEach(row -> text.append("\n  ").append(Values.show(row)));
    return text.append(rows.size() > SHOWN ? "\n  ..." : "").toString();
  }
}
