package dev.halley.processor.proof;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.check.ConstantCheck;
import dev.halley.processor.check.Form;
import dev.halley.processor.check.KernelCheck;
import dev.halley.processor.check.Term;
import dev.halley.processor.facts.MethodFacts;
import dev.halley.processor.facts.Value;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.NodeMethod;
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

/**
 * One kernel call in a {@code convert} passes what the serde declares, in a mode that has rows.
 *
 * <p>A {@code convert} that branches may send each type to its own kernel, which no analysis of
 * types can follow. There the call must be right for some input, and elsewhere for every input.
 */
record ArgumentProof(
    MethodFacts.KernelSite call,
    boolean branches,
    List<Convert.Binding> bindings,
    Manifest manifest) {
  Optional<Finding> check(String kernel, List<Form> declared, List<Overload> overloads) {
    Manifest.Kernel rows = Objects.requireNonNull(manifest.kernels().get(kernel));
    List<Optional<Finding>> outcomes = new ArrayList<>();
    for (Overload overload : overloads) {
      for (Form input : Form.of(overload, List.of(), Set.of())) {
        Optional<List<Passed>> passed = new Passing(bindings, manifest, input).all(call.operands());
        outcomes.add(
            passed
                .flatMap(
                    each ->
                        ConstantCheck.check(rows, each.stream().map(Passed::given).toList(), false)
                            .or(() -> checkTypes(kernel, each, declared)))
                .or(() -> checkModes(rows, overload, passed.flatMap(Passed::asForm), declared)));
      }
    }
    return branches && outcomes.stream().anyMatch(Optional::isEmpty)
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
    return (passed.isExact() && !branches)
        ? allowed.containsAll(tokens)
        : !Collections.disjoint(allowed, tokens);
  }

  private Optional<Finding> checkModes(
      Manifest.Kernel kernel, Overload overload, Optional<Form> exact, List<Form> declared) {
    boolean certain = exact.isPresent() && !branches;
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
    Value mode = call.mode();
    if (mode.kind() == Value.Kind.MODE) {
      return Set.of(EvalMode.valueOf(mode.names().get(0)));
    }
    boolean isTheNodes =
        mode.kind() == Value.Kind.PARAMETER
            && bindings.get(mode.position()) instanceof Convert.Extracted extracted
            && extracted.extractor().role() == NodeMethod.Role.MODE;
    return isTheNodes ? overload.modes() : Set.of();
  }
}
