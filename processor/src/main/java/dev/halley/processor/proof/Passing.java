package dev.halley.processor.proof;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.halley.annotations.SqlType;
import dev.halley.processor.check.Form;
import dev.halley.processor.check.Term;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.Constants;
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
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Infers the types of the expressions in a {@code convert}.
 *
 * @param input the arguments with which {@code convert} is called
 */
record Passing(Body body, CheckedSerde serde, Form input) {
  /** The operands of a kernel call; empty if they are a list that is put together at run time. */
  Optional<List<Passed>> of(List<? extends ExpressionTree> operands) {
    TypeMirror first = operands.size() == 1 ? body.typeOf(operands.get(0)) : null;
    if (first == null || Api.is(first, Api.EXPR)) {
      return Optional.of(operands.stream().map(this::of).toList());
    }
    ExpressionTree list = body.valueOf(operands.get(0));
    if (bindingOf(list) instanceof Convert.Rest rest) {
      List<Term> all = input.arguments();
      return Optional.of(
          all.subList(rest.before(), all.size() - rest.after()).stream()
              .map(term -> new Passed(term, true))
              .toList());
    }
    return list instanceof MethodInvocationTree call && calls(call, "java.util.List", "of")
        ? of(call.getArguments())
        : Optional.empty();
  }

  private Passed of(ExpressionTree expression) {
    ExpressionTree value = body.valueOf(expression);
    if (bindingOf(value) instanceof Convert.Argument argument) {
      List<Term> all = input.arguments();
      return new Passed(all.get(Math.floorMod(argument.position(), all.size())), true);
    }
    if (!(value instanceof MethodInvocationTree call)) {
      return Passed.UNKNOWN;
    }
    String id = "call " + System.identityHashCode(call);
    if (calls(call, Api.EXPRS, "literal")
        && body.elementOf(call) instanceof ExecutableElement literal) {
      TypeSet types =
          Constants.typesOf(literal.getParameters().get(0).asType()).orElse(TypeSet.UNKNOWN);
      return types.isUnknown()
          ? Passed.UNKNOWN
          : new Passed(new Term(id, types, Shape.CONSTANT), true);
    }
    List<String> kernels =
        calls(call, Api.EXPRS, "call") ? KernelCalls.namesIn(body, call) : List.of();
    if (kernels.isEmpty()) {
      return Passed.UNKNOWN;
    }
    TypeSet results = TypeSet.of(resultsOf(kernels), TypeSet.CARRIED, TypeSet.MAX_PRECISION);
    return results.tokens().isEmpty()
        ? Passed.UNKNOWN
        : new Passed(new Term(id, results, Shape.ANY), false);
  }

  private Set<SqlType> resultsOf(List<String> kernels) {
    Set<SqlType> results = EnumSet.noneOf(SqlType.class);
    for (String name : kernels) {
      Manifest.Kernel kernel = serde.manifest().kernels().get(name);
      for (Row row : kernel == null ? List.<Row>of() : kernel.rows()) {
        results.addAll(
            row.result() instanceof Pattern.Named named
                ? Set.of(named.token())
                : row.bounds().getOrDefault(row.result().toString(), Set.of()));
      }
    }
    return results;
  }

  private Convert.@Nullable Binding bindingOf(ExpressionTree value) {
    int position = body.positionOf(body.elementOf(value));
    return position < 0 ? null : serde.bindings().get(position);
  }

  private boolean calls(MethodInvocationTree call, String owner, String name) {
    return body.elementOf(call) instanceof ExecutableElement callee
        && Api.ownerOf(callee).equals(owner)
        && callee.getSimpleName().contentEquals(name);
  }
}
