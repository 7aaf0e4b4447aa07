package dev.halley.processor.proof;

import dev.halley.processor.check.KernelUse;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.table.Manifest;
import java.util.List;

/** What the proof of a {@code convert} needs to know of a serde whose declarations are sound. */
public record CheckedSerde(
    String name,
    List<Overload> overloads,
    List<Convert.Binding> bindings,
    List<KernelUse> calls,
    Manifest manifest) {

  public static CheckedSerde of(SerdeModel serde, Convert convert, Manifest manifest) {
    return new CheckedSerde(
        serde.name(), serde.overloads(), convert.bindings(), KernelUse.callsOf(serde), manifest);
  }

  boolean declares(String kernel) {
    return calls.stream().anyMatch(use -> use.kernel().equals(kernel));
  }

  /** Whether the parameter of {@code convert} at a position receives the node's mode. */
  boolean isMode(int position) {
    return position >= 0
        && bindings.get(position) instanceof Convert.Extracted extracted
        && extracted.extractor().role() == NodeMethod.Role.MODE;
  }
}
