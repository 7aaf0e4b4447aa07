package dev.halley.processor.check;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.TypeSet;
import dev.halley.processor.table.Row;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Proves that some rows take every call of some forms, or finds the calls that none takes.
 *
 * <p>Listing the calls would not do: six arguments of any carried type make a hundred million. So
 * the search works on sets, and splits one only where a row tells its types apart.
 */
final class Coverage {
  /** More would not fit in a message. */
  private static final int MAX_GAPS = 40;

  private final Set<Row> used = new LinkedHashSet<>();
  private final List<Gap> gaps = new ArrayList<>();

  /**
   * Calls that no row takes.
   *
   * @param culprits the types that the search had narrowed down to when the last row dropped out
   */
  record Gap(String description, Set<SqlType> culprits) {}

  static Coverage of(List<Row> rows, List<Form> forms) {
    Coverage coverage = new Coverage();
    for (Form form : forms) {
      if (coverage.gaps.isEmpty()) {
        List<Row> fitting =
            rows.stream().filter(row -> row.takes(form.arguments().size())).toList();
        coverage.search(fitting, form, new HashMap<>(), Set.of());
      }
    }
    return coverage;
  }

  Set<Row> used() {
    return used;
  }

  List<Gap> gaps() {
    return gaps;
  }

  private void search(List<Row> rows, Form form, Map<String, SqlType> choices, Set<SqlType> last) {
    List<Row> open = new ArrayList<>();
    Term split = null;
    boolean covered = false;
    for (Row row : rows) {
      RowMatch match = new RowMatch(row, form, choices);
      if (match.isPossible() && match.undecided().isEmpty()) {
        used.add(row);
        covered = true;
      } else if (match.isPossible()) {
        open.add(row);
        split = split == null ? match.undecided().get() : split;
      }
    }
    if (covered) {
      return;
    }
    if (split == null) {
      gaps.add(new Gap(describe(form, choices), last.isEmpty() ? allTokens(form) : last));
      return;
    }
    for (SqlType token : split.types().tokens()) {
      if (gaps.size() < MAX_GAPS) {
        choices.put(split.id(), token);
        search(open, form, choices, Set.of(token));
      }
    }
    choices.remove(split.id());
  }

  private static Set<SqlType> allTokens(Form form) {
    Set<SqlType> tokens = EnumSet.noneOf(SqlType.class);
    form.arguments().forEach(argument -> tokens.addAll(argument.types().tokens()));
    return tokens;
  }

  private static String describe(Form form, Map<String, SqlType> choices) {
    String arguments =
        form.arguments().stream()
            .map(argument -> argument.shape().describe(describe(argument, choices)))
            .collect(Collectors.joining(", ", "(", ")"));
    return form.results().isEmpty()
        ? arguments
        : arguments + " -> " + describe(RowMatch.resultOf(form), choices);
  }

  private static String describe(Term term, Map<String, SqlType> choices) {
    TypeSet types = RowMatch.narrowed(term, choices);
    if (types.tokens().equals(Set.of(SqlType.ARRAY)) && choices.containsKey(term.element().id())) {
      return "array<" + describe(term.element(), choices) + ">";
    }
    return types.toString();
  }
}
