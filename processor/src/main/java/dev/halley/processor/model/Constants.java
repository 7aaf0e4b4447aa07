package dev.halley.processor.model;

import dev.halley.annotations.SqlType;
import java.util.Optional;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Relates Java types to the literals that {@code Exprs.literal} makes of them. */
public final class Constants {
  private Constants() {}

  /** Whether the type is {@code Constant}, whose Spark type is known only at run time. */
  public static boolean isUntyped(TypeMirror type) {
    return Api.is(type, Api.CONSTANT);
  }

  public static Optional<SqlType> typeOf(TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      boolean isBytes = ((ArrayType) type).getComponentType().getKind() == TypeKind.BYTE;
      return isBytes ? Optional.of(SqlType.BINARY) : Optional.empty();
    }
    String name = type.getKind().isPrimitive() ? type.getKind().name() : Api.nameOf(type);
    return Optional.ofNullable(
        switch (name) {
          case "BOOLEAN", "java.lang.Boolean" -> SqlType.BOOLEAN;
          case "INT", "java.lang.Integer" -> SqlType.INT;
          case "LONG", "java.lang.Long" -> SqlType.LONG;
          case "DOUBLE", "java.lang.Double" -> SqlType.DOUBLE;
          case "java.lang.String" -> SqlType.STRING;
          default -> null;
        });
  }
}
