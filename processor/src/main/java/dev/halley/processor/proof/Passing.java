package dev.halley.processor.proof;

import dev.halley.annotations.SqlType;
import dev.halley.processor.check.ConstantCheck.Given;
import dev.halley.processor.check.Form;
import dev.halley.processor.check.Term;
import dev.halley.processor.facts.Value;
import dev.halley.processor.model.ConstantType;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import dev.halley.processor.table.Manifest;
import dev.halley.processor.table.Pattern;
import dev.halley.processor.table.Row;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Infers the types of the values in a {@code convert}.
 *
 * @param input the arguments with which {@code convert} is called
 */
record Passing(List<Convert.Binding> bindings, Manifest manifest, Form input) {
  /** The operands of a kernel call; empty if they are a list that is put together at run time. */
  Optional<List<Passed>> all(Value operands) {
    if (bindingOf(operands) instanceof Convert.Rest rest) {
      List<Term> all = input.arguments();
      return Optional.of(
          all.subList(rest.before(), all.size() - rest.after()).stream()
              .map(term -> new Passed(term, true, Given.PLAIN))
              .toList());
    }
    return operands.kind() == Value.Kind.LIST
        ? Optional.of(operands.items().stream().map(this::of).toList())
        : Optional.empty();
  }

  private Passed of(Value value) {
    if (bindingOf(value) instanceof Convert.Argument argument) {
      List<Term> all = input.arguments();
      return new Passed(all.get(Math.floorMod(argument.position(), all.size())), true, Given.PLAIN);
    }
    String id = "call " + System.identityHashCode(value);
    if (value.kind() == Value.Kind.LITERAL) {
      ConstantType type = ConstantType.of(value.names().get(0)).orElseThrow();
      String extractor =
          bindingOf(value.items().get(0)) instanceof Convert.Extracted extracted
              ? extracted.extractor().name()
              : "";
      Term term = type.types().isUnknown() ? null : new Term(id, type.types(), Shape.CONSTANT);
      return new Passed(term, term != null, new Given(type.encoding(), extractor));
    }
    Set<SqlType> results = value.kind() == Value.Kind.CALL ? resultsOf(value.names()) : Set.of();
    TypeSet types = TypeSet.of(results, TypeSet.CARRIED, TypeSet.MAX_PRECISION);
    return results.isEmpty()
        ? Passed.UNKNOWN
        : new Passed(new Term(id, types, Shape.ANY), false, Given.PLAIN);
  }

  private Set<SqlType> resultsOf(List<String> kernels) {
    Set<SqlType> results = EnumSet.noneOf(SqlType.class);
    for (String name : kernels) {
      Manifest.Kernel kernel = manifest.kernels().get(name);
      for (Row row : kernel == null ? List.<Row>of() : kernel.rows()) {
        results.addAll(
            row.result() instanceof Pattern.Named named
                ? Set.of(named.token())
                : row.bounds().getOrDefault(row.result().toString(), Set.of()));
      }
    }
    return results;
  }

  private Convert.@Nullable Binding bindingOf(Value value) {
    return value.kind() == Value.Kind.PARAMETER && value.position() >= 0
        ? bindings.get(value.position())
        : null;
  }
}
