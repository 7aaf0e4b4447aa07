package dev.halley.processor.proof;

import dev.halley.annotations.EvalMode;
import dev.halley.processor.facts.FactBase;
import dev.halley.processor.facts.MethodFacts;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.facts.Value;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Spot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Each extracted value reaches {@code convert}, and {@code convert} uses all that it gets. */
final class ValueUseProof implements SerdeProof {
  private record Unbound(String id, String name, boolean isMode, Spot spot) {}

  private final String convert;
  private final List<Spot> parameters;
  private final List<String> methods = new ArrayList<>();
  private final List<Unbound> unbound = new ArrayList<>();

  /**
   * The only mode that runs natively, if there is just one. The {@code @Mode} then only refuses.
   */
  private final Optional<String> onlyMode;

  ValueUseProof(SerdeModel serde, Convert convert, Function<Place, Spot> spots) {
    this.convert = MethodIds.of(convert.element());
    this.parameters = convert.element().getParameters().stream().map(Place::of).map(spots).toList();
    for (NodeMethod method : serde.methods()) {
      String id = MethodIds.of(method.element());
      methods.add(id);
      if (method.role() != NodeMethod.Role.PREDICATE
          && !(method.role() == NodeMethod.Role.ARGUMENTS && serde.kind().isFunction())
          && !convert.bindings().contains(new Convert.Extracted(method))) {
        boolean isOwn = Api.declaring(method.element()).equals(serde.element());
        Spot spot = spots.apply(Place.of(isOwn ? method.element() : serde.element()));
        unbound.add(new Unbound(id, method.name(), method.role() == NodeMethod.Role.MODE, spot));
      }
    }
    List<EvalMode> modes =
        serde.overloads().stream().flatMap(each -> each.modes().stream()).distinct().toList();
    onlyMode =
        modes.size() == 1 && serde.kind().isFunction()
            ? Optional.of(modes.get(0).name())
            : Optional.empty();
  }

  @Override
  public List<Fault> check(Evidence evidence) {
    List<Fault> faults = new ArrayList<>();
    for (Unbound each : unbound) {
      if (each.isMode() ? !isCalledInOnlyMode(evidence) : !feedsAnother(each.id(), evidence)) {
        faults.add(
            new Fault(
                (each.isMode() ? Message.UNUSED_MODE : Message.UNUSED_EXTRACTOR).with(each.name()),
                each.spot()));
      }
    }
    List<String> names =
        evidence.facts().ofMethod(convert).map(MethodFacts::parameters).orElse(List.of());
    for (int i = 0; i < names.size(); i++) {
      if (!uses(convert, i, evidence.facts(), new HashSet<>())) {
        faults.add(new Fault(Message.UNUSED_PARAMETER.with(names.get(i)), parameters.get(i)));
      }
    }
    return faults;
  }

  private boolean feedsAnother(String extractor, Evidence evidence) {
    return evidence
        .reach(methods.stream().filter(each -> !each.equals(extractor)).toList())
        .contains(extractor);
  }

  private boolean isCalledInOnlyMode(Evidence evidence) {
    List<MethodFacts.KernelSite> sites = evidence.kernelSites(convert);
    return onlyMode
        .filter(
            mode ->
                sites.isEmpty()
                    || sites.stream()
                        .anyMatch(
                            site ->
                                site.mode().kind() != Value.Kind.MODE
                                    || site.mode().names().contains(mode)))
        .isPresent();
  }

  private static boolean uses(String method, int parameter, FactBase base, Set<String> entered) {
    MethodFacts facts = base.ofMethod(method).orElse(null);
    if (facts == null || facts.used().contains(parameter)) {
      return true;
    }
    return entered.add(method + parameter)
        && facts.helpers().stream()
            .anyMatch(
                helper ->
                    IntStream.range(0, helper.arguments().size())
                        .anyMatch(
                            i ->
                                helper.arguments().get(i).isParameter(parameter)
                                    && uses(helper.method(), i, base, entered)));
  }
}
