package dev.halley.processor.read;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Api;
import dev.halley.processor.report.Place;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * One annotation as it is written, so that a finding can point at any of its values. An attribute
 * that is left out reads as empty, and any that is unresolved throws {@link UnresolvedException}.
 */
public final class Mirror {
  /** What javac puts in place of a value that it cannot resolve. */
  private static final String UNRESOLVED = "<error>";

  private final Element owner;
  private final AnnotationMirror annotation;
  private final Map<String, AnnotationValue> values = new HashMap<>();

  private Mirror(Element owner, AnnotationMirror annotation) {
    this.owner = owner;
    this.annotation = annotation;
    annotation
        .getElementValues()
        .forEach((attribute, value) -> values.put(attribute.getSimpleName().toString(), value));
  }

  /** The annotations of one type on an element, repeated ones included, in source order. */
  public static List<Mirror> all(Element owner, Class<? extends Annotation> type) {
    List<Mirror> found = new ArrayList<>();
    for (AnnotationMirror annotation : owner.getAnnotationMirrors()) {
      String name = Api.nameOf(annotation.getAnnotationType());
      if (name.equals(type.getName())) {
        found.add(new Mirror(owner, annotation));
      } else if (name.startsWith(type.getName()) && name.equals(type.getName() + ".List")) {
        found.addAll(new Mirror(owner, annotation).annotations("value"));
      }
    }
    return found;
  }

  public static Optional<Mirror> first(Element owner, Class<? extends Annotation> type) {
    return all(owner, type).stream().findFirst();
  }

  public Place place() {
    return new Place(owner, annotation, null);
  }

  /** The attribute's value, or the annotation if the attribute is left out. */
  public Place place(String attribute) {
    return new Place(owner, annotation, values.get(attribute));
  }

  public boolean has(String attribute) {
    return values.containsKey(attribute);
  }

  public String string(String attribute) {
    return list(attribute, String.class).stream().findFirst().orElse("");
  }

  public List<String> strings(String attribute) {
    return list(attribute, String.class);
  }

  int integer(String attribute, int otherwise) {
    return list(attribute, Integer.class).stream().findFirst().orElse(otherwise);
  }

  boolean flag(String attribute) {
    return list(attribute, Boolean.class).contains(true);
  }

  /** Type tokens, with groups spelled out. */
  public Set<SqlType> types(String attribute) {
    return SqlType.expand(constants(attribute, SqlType.class));
  }

  /** What each token stands for, in the order written. */
  List<Set<SqlType>> typesInOrder(String attribute) {
    return list(attribute, VariableElement.class).stream()
        .map(token -> SqlType.expand(List.of(SqlType.valueOf(token.getSimpleName().toString()))))
        .toList();
  }

  Set<EvalMode> modes(String attribute) {
    return constants(attribute, EvalMode.class);
  }

  List<TypeElement> classes(String attribute) {
    List<TypeMirror> types = list(attribute, TypeMirror.class);
    types.forEach(type -> UnresolvedException.check(type, owner));
    return types.stream()
        .filter(type -> type.getKind() == TypeKind.DECLARED)
        .map(Api::classOf)
        .toList();
  }

  List<Mirror> annotations(String attribute) {
    return list(attribute, AnnotationMirror.class).stream()
        .map(nested -> new Mirror(owner, nested))
        .toList();
  }

  private <E extends Enum<E>> Set<E> constants(String attribute, Class<E> type) {
    Set<E> constants = EnumSet.noneOf(type);
    for (VariableElement constant : list(attribute, VariableElement.class)) {
      constants.add(Enum.valueOf(type, constant.getSimpleName().toString()));
    }
    return constants;
  }

  private <T> List<T> list(String attribute, Class<T> type) {
    AnnotationValue written = values.get(attribute);
    if (written == null) {
      return List.of();
    }
    List<T> items = new ArrayList<>();
    for (Object item : written.getValue() instanceof List<?> many ? many : List.of(written)) {
      Object value = ((AnnotationValue) item).getValue();
      if (!type.isInstance(value) || UNRESOLVED.equals(value)) {
        throw new UnresolvedException(owner);
      }
      items.add(type.cast(value));
    }
    return items;
  }
}
