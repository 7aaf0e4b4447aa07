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
 * @param classes from the one that extends the API's class down to the serde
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
    boolean explainsNarrowness,
    List<TypeElement> classes,
    List<TypeElement> nodeClasses,
    List<Ignored> ignored) {

  /** One {@code @Ignores}. */
  public record Ignored(List<String> fields, Place place) {}

  public String name() {
    return element.getSimpleName().toString();
  }

  public boolean isNative() {
    return !overloads.isEmpty();
  }

  public boolean isPlainCall() {
    return isNative() && convert == null;
  }

  /**
   * Whether a function's arguments are its node's children. Its extractors may name them instead.
   */
  public boolean takesChildren() {
    boolean namesThem =
        methods.stream().anyMatch(NodeMethod::isInput)
            && overloads.stream().allMatch(overload -> overload.declared().isEmpty());
    return !namesThem && method(NodeMethod.Role.ARGUMENTS).isEmpty();
  }

  public List<NodeMethod> extractors() {
    return methods.stream().filter(NodeMethod::isExtractor).toList();
  }

  public Optional<NodeMethod> method(NodeMethod.Role role) {
    return methods.stream().filter(method -> method.role() == role).findFirst();
  }
}
