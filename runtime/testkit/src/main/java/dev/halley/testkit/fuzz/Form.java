package dev.halley.testkit.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * One way to call a function in SQL: an example with a hole for each argument.
 *
 * @param pieces the text before, between and after the holes
 * @param samples what the example has in the holes
 */
record Form(String function, List<String> pieces, List<Sample> samples) {
  /** An argument of an example, and its value in Catalyst's form. */
  record Sample(String sql, DataType type, @Nullable Object value) {}

  /** The example as Spark has planned it, with columns in some holes. */
  record Planned(Term.Call call, Rig.Query query) {}

  String fill(List<String> arguments) {
    StringBuilder text = new StringBuilder(pieces.get(0));
    for (int i = 0; i < arguments.size(); i++) {
      text.append(arguments.get(i)).append(pieces.get(i + 1));
    }
    return text.toString();
  }

  /** Plans the example with columns in as many holes as Spark allows. */
  Optional<Planned> withMostColumns(Rig rig) {
    Optional<Planned> best = withColumns(rig, hole -> true);
    if (best.isPresent()) {
      return best;
    }
    List<Integer> allowed = new ArrayList<>();
    for (int hole = 0; hole < samples.size(); hole++) {
      allowed.add(hole);
      Optional<Planned> planned = withColumns(rig, allowed::contains);
      if (planned.isPresent()) {
        best = planned;
      } else {
        allowed.remove(allowed.size() - 1);
      }
    }
    return best.or(() -> withColumns(rig, hole -> false));
  }

  Optional<Planned> withColumns(Rig rig, IntPredicate isColumn) {
    List<Term> arguments = new ArrayList<>();
    for (Sample sample : samples) {
      arguments.add(
          isColumn.test(arguments.size())
              ? new Term.Column(sample.type(), Collections.singletonList(sample.value()))
              : new Term.Constant(sample.sql()));
    }
    Term.Call call = new Term.Call(this, arguments);
    return rig.plan(Trial.of(call)).map(query -> new Planned(call, query));
  }
}
