package dev.halley.processor.proof;

import dev.halley.annotations.Calls;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.KernelCall;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.read.Mirror;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Spot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/**
 * Each kernel that is declared for a method is called by it.
 *
 * @param method empty for a serde without {@code convert}, which has no use for {@code @Calls}
 */
record KernelUseProof(Optional<String> method, String subject, List<Declared> kernels)
    implements SerdeProof {
  record Declared(String kernel, Spot spot) {}

  static KernelUseProof of(SerdeModel serde, Function<Place, Spot> spots) {
    Optional<ExecutableElement> convert =
        Optional.ofNullable(serde.convert()).map(Convert::element);
    List<Declared> kernels = new ArrayList<>();
    for (KernelCall call : serde.calls()) {
      // Another base class may declare kernels for helpers that this serde does not need.
      Element owner = call.place().element();
      if (owner.equals(serde.element())
          || convert.map(Api::declaring).filter(owner::equals).isPresent()) {
        kernels.add(new Declared(call.kernel(), spots.apply(call.kernelPlace())));
      }
    }
    for (Overload overload : serde.overloads()) {
      if (convert.isPresent() && !overload.kernel().isEmpty()) {
        kernels.add(new Declared(overload.kernel(), spots.apply(overload.kernelPlace())));
      }
    }
    return new KernelUseProof(convert.map(MethodIds::of), serde.name(), kernels);
  }

  static KernelUseProof of(ExecutableElement helper, Spot spot) {
    List<Declared> kernels =
        Mirror.all(helper, Calls.class).stream()
            .map(calls -> new Declared(calls.string("kernel"), spot))
            .toList();
    return new KernelUseProof(
        Optional.of(MethodIds.of(helper)), helper.getSimpleName() + "()", kernels);
  }

  @Override
  public List<Fault> check(Evidence evidence) {
    List<String> called =
        method.map(evidence::kernelSites).orElse(List.of()).stream()
            .flatMap(site -> site.kernels().stream())
            .toList();
    return kernels.stream()
        .filter(each -> !called.contains(each.kernel()))
        .map(each -> new Fault(Message.UNUSED_KERNEL.with(each.kernel(), subject), each.spot()))
        .toList();
  }
}
