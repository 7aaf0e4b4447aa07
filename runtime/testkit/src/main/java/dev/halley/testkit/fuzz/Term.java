package dev.halley.testkit.fuzz;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** An expression together with its data. Values are in Catalyst's form. */
sealed interface Term {
  record Column(DataType type, List<@Nullable Object> values) implements Term {}

  record Constant(String sql) implements Term {}

  record Call(Form form, List<Term> arguments) implements Term {}

  /** The columns that it reads, each once, from left to right. */
  default List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    sql(columns);
    return columns;
  }

  /** Its text, in which the columns are {@code c0}, {@code c1} and so on. */
  default String sql() {
    return sql(new ArrayList<>());
  }

  default int depth() {
    return this instanceof Call call
        ? 1 + call.arguments().stream().mapToInt(Term::depth).max().orElse(0)
        : 0;
  }

  @SuppressWarnings("ReferenceEquality") // Two columns may hold equal values.
  private String sql(List<Column> seen) {
    if (this instanceof Column column) {
      for (int i = 0; i < seen.size(); i++) {
        if (seen.get(i) == column) {
          return "c" + i;
        }
      }
      seen.add(column);
      return "c" + (seen.size() - 1);
    }
    if (this instanceof Call call) {
      List<String> arguments = new ArrayList<>();
      for (Term argument : call.arguments()) {
        String text = argument.sql(seen);
        arguments.add(argument instanceof Call ? "(" + text + ")" : text);
      }
      return call.form().fill(arguments);
    }
    return ((Constant) this).sql();
  }
}
