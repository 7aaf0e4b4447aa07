package dev.halley.processor.read;

import dev.halley.processor.model.Api;
import dev.halley.processor.model.Kind;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/**
 * A serde and the classes from which it inherits declarations.
 *
 * @param classes from the one that extends the API's class down to the serde
 * @param node the type argument of the API's class
 */
public record Hierarchy(List<TypeElement> classes, Kind kind, TypeMirror node) {
  /** Empty when the class does not extend a serde class, or extends the raw one. */
  public static Optional<Hierarchy> of(TypeElement serde, Types types) {
    List<TypeElement> classes = new ArrayList<>();
    TypeMirror type = serde.asType();
    while (type.getKind() == TypeKind.DECLARED) {
      for (Kind kind : Kind.values()) {
        if (Api.wraps(type, kind.baseClass())) {
          return Optional.of(new Hierarchy(classes, kind, Api.argumentOf(type)));
        }
      }
      TypeElement current = Api.classOf(type);
      classes.add(0, current);
      UnresolvedException.check(current.getSuperclass(), current);
      if (current.getSuperclass().getKind() == TypeKind.NONE) {
        break;
      }
      type = types.directSupertypes(type).get(0);
    }
    return Optional.empty();
  }

  TypeElement serde() {
    return classes.get(classes.size() - 1);
  }

  /** The annotations of every class, inherited ones first. */
  List<Mirror> all(Class<? extends Annotation> type) {
    return classes.stream().flatMap(each -> Mirror.all(each, type).stream()).toList();
  }

  /** The annotations of the class closest to the serde that has any. */
  List<Mirror> nearest(Class<? extends Annotation> type) {
    List<Mirror> nearest = List.of();
    for (TypeElement each : classes) {
      List<Mirror> own = Mirror.all(each, type);
      nearest = own.isEmpty() ? nearest : own;
    }
    return nearest;
  }

  /** The methods of every class, inherited ones first. */
  List<ExecutableElement> methods() {
    return classes.stream()
        .flatMap(each -> ElementFilter.methodsIn(each.getEnclosedElements()).stream())
        .toList();
  }
}
