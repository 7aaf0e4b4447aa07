package dev.halley.processor.model;

import dev.halley.annotations.SqlType;
import java.util.Optional;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Relates Java types to the literals that {@code Exprs.literal} makes of them. */
public final class Constants {
  private Constants() {}

  /** Empty for a Java type that makes no literal. */
  public static Optional<TypeSet> typesOf(TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      boolean isBytes = ((ArrayType) type).getComponentType().getKind() == TypeKind.BYTE;
      return isBytes ? Optional.of(TypeSet.of(SqlType.BINARY)) : Optional.empty();
    }
    String name = type.getKind().isPrimitive() ? type.getKind().name() : Api.nameOf(type);
    return Optional.ofNullable(
        switch (name) {
          case "BOOLEAN", "java.lang.Boolean" -> TypeSet.of(SqlType.BOOLEAN);
          case "INT", "java.lang.Integer" -> TypeSet.of(SqlType.INT);
          case "LONG", "java.lang.Long" -> TypeSet.of(SqlType.LONG);
          case "DOUBLE", "java.lang.Double" -> TypeSet.of(SqlType.DOUBLE);
          case "java.lang.String" -> TypeSet.of(SqlType.STRING);
          case Api.CONSTANT -> TypeSet.UNKNOWN;
          default -> null;
        });
  }
}
