package dev.halley.processor.check;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import dev.halley.processor.table.Pattern;
import dev.halley.processor.table.Row;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares one row with all the calls of a form at once. The row takes all of them, or none, or the
 * answer depends on which type some term has.
 */
final class RowMatch {
  private static final String RESULT = "result";

  private final Row row;
  private final Map<String, SqlType> choices;
  private final Map<String, Term> variables = new HashMap<>();
  private boolean possible = true;
  private @Nullable Term undecided;

  /**
   * Matches a row of the form's arity.
   *
   * @param choices the terms that are narrowed to one token, by id
   */
  RowMatch(Row row, Form form, Map<String, SqlType> choices) {
    this.row = row;
    this.choices = choices;
    for (int i = 0; possible && i < form.arguments().size(); i++) {
      Term argument = form.arguments().get(i);
      require(row.slot(i).shape().admits(argument.shape()));
      match(row.slot(i).type(), argument);
    }
    if (possible && !form.results().isEmpty()) {
      matchResult(resultOf(form));
    }
  }

  static Term resultOf(Form form) {
    return new Term(
        RESULT, TypeSet.of(form.results(), TypeSet.CARRIED, TypeSet.MAX_PRECISION), Shape.ANY);
  }

  static TypeSet narrowed(Term term, Map<String, SqlType> choices) {
    SqlType choice = choices.get(term.id());
    return choice == null ? term.types() : term.types().only(Set.of(choice));
  }

  boolean isPossible() {
    return possible;
  }

  /** A term on which the answer depends; empty when a possible row takes every call. */
  Optional<Term> undecided() {
    return Optional.ofNullable(undecided);
  }

  private void match(Pattern pattern, Term term) {
    if (term.types().isUnknown()) {
      return;
    }
    if (pattern instanceof Pattern.Named named) {
      matchNamed(named, term);
      return;
    }
    Term earlier = variables.putIfAbsent(pattern.toString(), term);
    if (earlier == null) {
      matchBound(boundOf(pattern), term);
    } else if (!earlier.id().equals(term.id()) && haveOneToken(earlier, term)) {
      // Two decimals or containers need not be of one type.
      SqlType token = tokens(term).iterator().next();
      require(token != SqlType.DECIMAL && !token.isContainer());
    }
  }

  private void matchNamed(Pattern.Named named, Term term) {
    if (!isWithin(term, Set.of(named.token()))) {
      return;
    }
    if (named.token() == SqlType.DECIMAL) {
      require(term.types().maxPrecision() <= named.maxPrecision());
    } else if (named.members().isEmpty()) {
      require(TypeSet.CARRIED.containsAll(narrowed(term, choices).members()));
    } else {
      if (named.token() == SqlType.MAP) {
        match(named.members().get(0), term.key());
      }
      match(named.members().get(named.members().size() - 1), term.element());
    }
  }

  private void matchBound(Set<SqlType> bound, Term term) {
    if (isWithin(term, bound) && !bound.containsAll(narrowed(term, choices).members())) {
      require(!isDecided(term));
    }
  }

  /** The plan gives a result its precision and its members, so only the token counts. */
  private void matchResult(Term result) {
    if (row.result() instanceof Pattern.Named named) {
      isWithin(result, Set.of(named.token()));
      return;
    }
    Term source = variables.get(row.result().toString());
    if (source != null && !source.id().contains(".")) {
      haveOneToken(source, result);
    } else {
      isWithin(result, boundOf(row.result()));
    }
  }

  private boolean haveOneToken(Term left, Term right) {
    require(!Collections.disjoint(tokens(left), tokens(right)));
    return possible && isDecided(left) && isDecided(right);
  }

  /** Whether the term surely has one of the tokens. Notes it if it cannot, or only may. */
  private boolean isWithin(Term term, Set<SqlType> allowed) {
    Set<SqlType> tokens = tokens(term);
    if (allowed.containsAll(tokens)) {
      return true;
    }
    require(!Collections.disjoint(tokens, allowed) && !isDecided(term));
    return false;
  }

  /** Whether the term has a single token. If not, the answer depends on it. */
  private boolean isDecided(Term term) {
    boolean single = tokens(term).size() == 1;
    if (!single && undecided == null) {
      undecided = term;
    }
    return single;
  }

  private Set<SqlType> tokens(Term term) {
    return narrowed(term, choices).tokens();
  }

  private Set<SqlType> boundOf(Pattern variable) {
    return row.bounds().getOrDefault(variable.toString(), Set.of());
  }

  private void require(boolean condition) {
    possible &= condition;
  }
}
