package dev.halley.processor.proof;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.check.Form;
import dev.halley.processor.check.KernelCheck;
import dev.halley.processor.check.Term;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.Shape;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.table.Manifest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeMirror;

/**
 * One kernel call in a {@code convert} passes what the serde declares, in a mode that has rows.
 *
 * <p>A {@code convert} that branches may send each type to its own kernel, which no analysis of
 * types can follow. There the call must be right for some input, and elsewhere for every input.
 */
record ArgumentProof(Body body, CheckedSerde serde, MethodInvocationTree call) {
  Optional<Finding> check(String kernel) {
    List<Form> declared =
        serde.calls().stream()
            .filter(use -> use.kernel().equals(kernel))
            .flatMap(use -> use.forms().stream())
            .toList();
    Manifest.Kernel rows = Objects.requireNonNull(serde.manifest().kernels().get(kernel));
    List<Optional<Finding>> outcomes = new ArrayList<>();
    for (Overload overload : serde.overloads()) {
      for (Form input : Form.of(overload, List.of(), Set.of())) {
        Optional<List<Passed>> passed = new Passing(body, serde, input).of(operands());
        outcomes.add(
            passed
                .flatMap(each -> checkTypes(kernel, each, declared))
                .or(() -> checkModes(rows, overload, passed.flatMap(Passed::asForm), declared)));
      }
    }
    return body.branches() && outcomes.stream().anyMatch(Optional::isEmpty)
        ? Optional.empty()
        : outcomes.stream().flatMap(Optional::stream).findFirst();
  }

  private Optional<Finding> checkTypes(String kernel, List<Passed> passed, List<Form> declared) {
    List<Form> fitting =
        declared.stream().filter(form -> form.arguments().size() == passed.size()).toList();
    boolean fits = !fitting.isEmpty();
    for (int i = 0; fits && i < passed.size(); i++) {
      fits = fits(passed.get(i), i, fitting);
    }
    String list = passed.stream().map(Passed::toString).collect(Collectors.joining(", ", "(", ")"));
    return fits ? Optional.empty() : Optional.of(Message.UNDECLARED_ARGUMENTS.with(list, kernel));
  }

  private boolean fits(Passed passed, int position, List<Form> declared) {
    if (passed.term() == null) {
      return true;
    }
    Shape shape = passed.term().shape();
    Set<SqlType> allowed = EnumSet.noneOf(SqlType.class);
    for (Form form : declared) {
      Term term = form.arguments().get(position);
      if (term.shape().admits(shape)) {
        allowed.addAll(term.types().tokens());
      }
    }
    Set<SqlType> tokens = passed.term().types().tokens();
    return (passed.isExact() && !body.branches())
        ? allowed.containsAll(tokens)
        : !Collections.disjoint(allowed, tokens);
  }

  private Optional<Finding> checkModes(
      Manifest.Kernel kernel, Overload overload, Optional<Form> exact, List<Form> declared) {
    boolean certain = exact.isPresent() && !body.branches();
    List<Optional<Finding>> outcomes = new ArrayList<>();
    for (EvalMode mode : modes(overload)) {
      for (Form form : certain ? List.of(exact.get()) : declared) {
        outcomes.add(KernelCheck.checkMode(kernel, List.of(form), mode));
      }
    }
    return !certain && outcomes.stream().anyMatch(Optional::isEmpty)
        ? Optional.empty()
        : outcomes.stream().flatMap(Optional::stream).findFirst();
  }

  /** The modes in which the call is surely made; none if an expression computes the mode. */
  private Set<EvalMode> modes(Overload overload) {
    if (!namesMode()) {
      return Set.of(EvalMode.LEGACY);
    }
    Element mode = body.elementOf(body.valueOf(call.getArguments().get(1)));
    if (mode != null && mode.getKind() == ElementKind.ENUM_CONSTANT) {
      return Set.of(EvalMode.valueOf(mode.getSimpleName().toString()));
    }
    return serde.isMode(body.positionOf(mode)) ? overload.modes() : Set.of();
  }

  private boolean namesMode() {
    TypeMirror second =
        call.getArguments().size() > 1 ? body.typeOf(call.getArguments().get(1)) : null;
    return second != null && Api.is(second, EvalMode.class.getName());
  }

  private List<? extends ExpressionTree> operands() {
    return call.getArguments().subList(namesMode() ? 2 : 1, call.getArguments().size());
  }
}
