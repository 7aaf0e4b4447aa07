package dev.halley.processor.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Looks through collections and records for what a value holds. */
public final class Values {
  private Values() {}

  public static boolean holdsWireForm(TypeMirror type) {
    return find(type, each -> Api.is(each, Api.EXPR) || Api.is(each, Api.OPERATOR)).isPresent();
  }

  /** The first class within a type that is wanted. An {@code Input} holds nothing yet. */
  public static Optional<TypeMirror> find(TypeMirror type, Predicate<TypeMirror> wanted) {
    return find(type, wanted, new HashSet<>());
  }

  private static Optional<TypeMirror> find(
      TypeMirror type, Predicate<TypeMirror> wanted, Set<TypeElement> seen) {
    List<TypeMirror> parts = new ArrayList<>();
    if (type.getKind() == TypeKind.ARRAY) {
      parts.add(((ArrayType) type).getComponentType());
    } else if (type instanceof WildcardType wildcard && wildcard.getExtendsBound() != null) {
      parts.add(wildcard.getExtendsBound());
    } else if (type.getKind() == TypeKind.DECLARED && !Api.is(type, Api.INPUT)) {
      if (wanted.test(type)) {
        return Optional.of(type);
      }
      parts.addAll(((DeclaredType) type).getTypeArguments());
      if (seen.add(Api.classOf(type))) {
        Api.classOf(type).getRecordComponents().forEach(part -> parts.add(part.asType()));
      }
    }
    return parts.stream().flatMap(part -> find(part, wanted, seen).stream()).findFirst();
  }
}
