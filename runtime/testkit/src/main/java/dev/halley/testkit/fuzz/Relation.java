package dev.halley.testkit.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A query with the columns {@code k}, {@code a} and {@code b}, which are ints, and the string
 * {@code s}. So any relation can stand for any other.
 *
 * @param template SQL in which {@code $0} and {@code $1} stand for the inputs
 */
record Relation(String template, List<Relation> inputs) {
  String sql() {
    String sql = template;
    for (int i = 0; i < inputs.size(); i++) {
      sql = sql.replace("$" + i, "(" + inputs.get(i).sql() + ")");
    }
    return sql;
  }

  /** The relations with one operator fewer. */
  Stream<Relation> smaller() {
    Stream<Relation> all = inputs.stream();
    for (int i = 0; i < inputs.size(); i++) {
      int position = i;
      all = Stream.concat(all, inputs.get(i).smaller().map(input -> with(position, input)));
    }
    return all;
  }

  private Relation with(int position, Relation input) {
    List<Relation> changed = new ArrayList<>(inputs);
    changed.set(position, input);
    return new Relation(template, changed);
  }
}
