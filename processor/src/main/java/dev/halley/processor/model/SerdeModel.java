package dev.halley.processor.model;

import dev.halley.processor.report.Place;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * All that a serde declares or inherits.
 *
 * @param node the type argument of its base class
 * @param keysPlace where {@code keys} are listed
 * @param overloads empty when it has no native route
 * @param methods inherited ones first, then in source order
 * @param explainsNarrowness whether it gives {@code narrowerBecause}
 */
public record SerdeModel(
    TypeElement element,
    Kind kind,
    TypeMirror node,
    List<NodeKey> keys,
    Place keysPlace,
    List<Overload> overloads,
    List<KernelCall> calls,
    List<Restriction> restrictions,
    List<NodeMethod> methods,
    @Nullable Convert convert,
    DispatchChoice dispatch,
    boolean explainsNarrowness) {

  public String name() {
    return element.getSimpleName().toString();
  }

  public boolean isNative() {
    return !overloads.isEmpty();
  }

  public boolean isPlainCall() {
    return isNative() && convert == null;
  }

  public List<NodeMethod> extractors() {
    return methods.stream().filter(NodeMethod::isExtractor).toList();
  }

  public Optional<NodeMethod> method(NodeMethod.Role role) {
    return methods.stream().filter(method -> method.role() == role).findFirst();
  }
}
