package dev.halley.processor.check;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.Parameter;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The calls of one arity that a kernel may receive.
 *
 * @param results empty for whichever the kernel gives
 */
public record Form(List<Term> arguments, Set<SqlType> results) {
  /** Two rounds of a repeated group are enough to show how its rounds relate. */
  private static final int ROUNDS = 2;

  /** The arguments of an overload as its kernel sees them, followed by constants. */
  public static List<Form> of(Overload overload, List<Parameter> constants, Set<SqlType> results) {
    return of(overload.parameters(), overload.repeated(), constants, results);
  }

  static List<Form> of(
      List<Parameter> leading,
      List<Parameter> repeated,
      List<Parameter> constants,
      Set<SqlType> results) {
    List<Form> forms = new ArrayList<>();
    List<Parameter> parameters = new ArrayList<>(leading);
    for (int round = 0; round <= (repeated.isEmpty() ? 0 : ROUNDS); round++) {
      forms.add(of(parameters, constants, results));
      parameters.addAll(repeated);
    }
    return forms;
  }

  private static Form of(
      List<Parameter> parameters, List<Parameter> constants, Set<SqlType> results) {
    List<Parameter> all = new ArrayList<>(parameters);
    all.addAll(constants);
    List<Term> terms = new ArrayList<>();
    for (int position = 0; position < all.size(); position++) {
      terms.add(term(all, position));
    }
    return new Form(terms, results);
  }

  private static Term term(List<Parameter> all, int position) {
    Parameter parameter = all.get(position);
    Term own = untied(parameter, position);
    Parameter.Tie tie = parameter.tie();
    if (tie == null || tie.position() >= all.size()) {
      return own;
    }
    Parameter other = all.get(tie.position());
    if (parameter.castTo() != other.castTo()) {
      return own;
    }
    Term whole = untied(other, tie.position());
    Term tied =
        switch (tie.part()) {
          case WHOLE -> whole;
          case ELEMENT -> whole.element();
          case KEY -> whole.key();
        };
    return new Term(tied.id(), tied.types(), own.shape());
  }

  private static Term untied(Parameter parameter, int position) {
    String id = String.valueOf(position);
    TypeSet types = parameter.types();
    SqlType castTo = parameter.castTo();
    if (castTo == null) {
      return new Term(id, types, parameter.shape());
    }
    // Even a literal reaches the kernel as a call of the cast.
    return new Term(id, types.after(castTo), Shape.ANY);
  }
}
