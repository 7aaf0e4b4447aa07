package dev.halley.processor.proof;

import dev.halley.processor.check.ConstantCheck;
import dev.halley.processor.check.Form;
import dev.halley.processor.check.Term;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@code convert} passes to a kernel at one position.
 *
 * @param term null when nothing is known of it
 * @param isExact whether each of the term's types does occur, or only some
 */
record Passed(@Nullable Term term, boolean isExact, ConstantCheck.Given given) {
  static final Passed UNKNOWN = new Passed(null, false, new ConstantCheck.Given(null, ""));

  static Optional<Form> asForm(List<Passed> passed) {
    return passed.stream().allMatch(Passed::isExact)
        ? Optional.of(new Form(passed.stream().map(Passed::term).toList(), Set.of()))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return term == null ? "?" : term.shape().describe(term.types());
  }
}
