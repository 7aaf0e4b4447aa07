package dev.halley.testkit.fuzz;

import dev.halley.testkit.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A trial on which the engines disagree. */
public final class Difference {
  /** How many of the rows that fail on Spark are tried on Halley, each in a run of its own. */
  private static final int FAILING_ROWS = 10;

  private final Trial trial;
  private final Answer spark;
  private final Answer halley;

  Difference(Trial trial, Answer spark, Answer halley) {
    this.trial = trial;
    this.spark = spark;
    this.halley = halley;
  }

  /** The function at the root of the smallest query that shows the difference. */
  public String function() {
    return trial.term() instanceof Term.Call call ? call.form().function() : "";
  }

  /** A script that shows the difference, followed by both answers as comments. */
  @Override
  public String toString() {
    return trial.script() + "\n-- Spark: " + oneLine(spark) + "\n-- Halley: " + oneLine(halley);
  }

  private static String oneLine(Answer answer) {
    return answer.toString().replaceAll("(?s)\\n== SQL.*", "").replaceAll("\\s*\\n\\s*", " ");
  }

  /** Compares the rows that Spark can evaluate together, and some of those that fail one by one. */
  static Optional<Difference> find(Rig.Query query) {
    List<Integer> rows = query.trial().rows();
    List<Integer> failing = new ArrayList<>();
    if (query.onSpark(rows) instanceof Answer.Failure) {
      rows.stream()
          .filter(row -> query.onSpark(List.of(row)) instanceof Answer.Failure)
          .forEach(failing::add);
    }
    Optional<Difference> found =
        over(query, rows.stream().filter(row -> !failing.contains(row)).toList());
    for (int i = 0; found.isEmpty() && i < Math.min(FAILING_ROWS, failing.size()); i++) {
      found = over(query, List.of(failing.get(i)));
    }
    return found;
  }

  private static Optional<Difference> over(Rig.Query query, List<Integer> rows) {
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Answer spark = query.onSpark(rows);
    Answer halley = query.onHalley(rows);

    return same(spark, halley) || !isRepeatable(query, rows, spark)
        ? Optional.empty()
        : Optional.of(new Difference(query.trial().over(rows), spark, halley));
  }

  /**
   * Where Spark differs from itself, there is no answer to match. A cipher draws a random salt, and
   * {@code concat_ws} may take the previous row's separator for a null one.
   */
  private static boolean isRepeatable(Rig.Query query, List<Integer> rows, Answer answer) {
    if (!query.isDeterministic()) {
      return same(answer, query.onSpark(rows));
    }
    if (!(answer instanceof Answer.Rows together)) {
      return rows.stream().anyMatch(row -> same(answer, query.onSpark(List.of(row))));
    }
    List<List<?>> oneByOne = new ArrayList<>();
    for (Integer row : rows) {
      if (query.onSpark(List.of(row)) instanceof Answer.Rows alone) {
        oneByOne.addAll(alone.rows());
      }
    }
    return oneByOne.equals(together.rows());
  }

  private static boolean same(Answer expected, Answer actual) {
    return (expected instanceof Answer.Failure want && actual instanceof Answer.Failure got)
        ? want.type().equals(got.type()) && want.condition().equals(got.condition())
        : expected.equals(actual);
  }

  /** The same difference in the innermost call that shows one, on as few rows as it takes. */
  Difference shrink(Rig rig) {
    if (trial.term() instanceof Term.Call call) {
      for (Term argument : call.arguments()) {
        Optional<Difference> inner =
            argument instanceof Term.Call
                ? rig.plan(trial.projecting(argument)).flatMap(Difference::find)
                : Optional.empty();
        if (inner.isPresent()) {
          return inner.get().shrink(rig);
        }
      }
    }
    return rig.plan(trial).map(this::onFewerRows).orElse(this);
  }

  private Difference onFewerRows(Rig.Query query) {
    Difference smallest = this;
    for (Integer row : trial.rows()) {
      List<Integer> rest = new ArrayList<>(smallest.trial.rows());
      rest.remove(row);
      smallest = over(query, rest).orElse(smallest);
    }
    return smallest;
  }
}
