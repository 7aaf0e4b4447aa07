package dev.halley.processor.proof;

import dev.halley.processor.check.Form;
import dev.halley.processor.check.KernelUse;
import dev.halley.processor.facts.FactBase;
import dev.halley.processor.facts.MethodFacts;
import dev.halley.processor.facts.MethodFacts.HelperCall;
import dev.halley.processor.facts.MethodFacts.KernelSite;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.facts.Value;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Spot;
import dev.halley.processor.table.Manifest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Each kernel call of a {@code convert} and of its helpers is one that the serde declares. */
final class CallProof implements SerdeProof {
  /** Ends the search in a helper that calls itself with ever larger values. */
  private static final int MAX_HELPER_CALLS = 200;

  private final String name;
  private final String convert;
  private final List<Overload> overloads;
  private final List<Convert.Binding> bindings;
  private final List<KernelUse> declared;
  private final Manifest manifest;
  private final Spot spot;

  CallProof(SerdeModel serde, Convert convert, Manifest manifest, Function<Place, Spot> spots) {
    this.name = serde.name();
    this.convert = MethodIds.of(convert.element());
    this.overloads = serde.overloads();
    this.bindings = convert.bindings();
    this.declared = KernelUse.callsOf(serde);
    this.manifest = manifest;
    this.spot = spots.apply(Place.of(serde.element()));
  }

  @Override
  public List<Fault> check(Evidence evidence) {
    MethodFacts facts = evidence.facts().ofMethod(convert).orElse(null);
    if (facts == null) {
      return List.of();
    }
    List<Fault> faults = new ArrayList<>();
    for (KernelSite site : facts.kernels()) {
      check(site, facts.branches())
          .ifPresent(finding -> faults.add(new Fault(finding, evidence.spotOf(site, spot))));
    }
    for (HelperCall helper : facts.helpers()) {
      check(helper, helper.arguments(), facts.branches(), new HashSet<>(), evidence.facts())
          .ifPresent(finding -> faults.add(new Fault(finding, evidence.spotOf(helper, spot))));
    }
    return faults;
  }

  /** Checks a helper as if its body stood in {@code convert}. */
  private Optional<Finding> check(
      HelperCall helper,
      List<Value> arguments,
      boolean branches,
      Set<String> entered,
      FactBase base) {
    if (helper.mustBeTotal() && !base.isTotal(helper.method())) {
      return Optional.of(
          Message.UNPROVED_CALL.with("convert", MethodIds.describe(helper.method())));
    }
    MethodFacts facts = base.ofMethod(helper.method()).orElse(null);
    if (facts == null
        || !entered.add(helper.method() + arguments)
        || entered.size() > MAX_HELPER_CALLS) {
      return Optional.empty();
    }
    boolean mayNotRun = branches || facts.branches();
    Stream<Optional<Finding>> own =
        facts.kernels().stream()
            .map(
                site ->
                    new KernelSite(
                        site.kernels(),
                        site.mode().given(arguments),
                        site.operands().given(arguments)))
            .map(site -> check(site, mayNotRun));
    Stream<Optional<Finding>> deeper =
        facts.helpers().stream()
            .map(
                next ->
                    check(
                        next,
                        next.arguments().stream().map(each -> each.given(arguments)).toList(),
                        mayNotRun,
                        entered,
                        base));
    return Stream.concat(own, deeper).flatMap(Optional::stream).findFirst();
  }

  private Optional<Finding> check(KernelSite site, boolean branches) {
    for (String kernel : site.kernels()) {
      List<Form> forms =
          declared.stream()
              .filter(use -> use.kernel().equals(kernel))
              .flatMap(use -> use.forms().stream())
              .toList();
      Optional<Finding> finding =
          forms.isEmpty()
              ? Optional.of(Message.UNDECLARED_KERNEL.with("convert", kernel, name))
              : new ArgumentProof(site, branches, bindings, manifest)
                  .check(kernel, forms, overloads);
      if (finding.isPresent()) {
        return finding;
      }
    }
    return Optional.empty();
  }
}
