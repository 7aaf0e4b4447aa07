package dev.halley.processor.model;

import dev.halley.annotations.SqlType;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.type.TypeMirror;

/**
 * The literal that {@code Exprs.literal} makes of a Java type.
 *
 * @param encoding the manifest's word for the form of its bytes, or empty for a plain value
 */
public record ConstantType(TypeSet types, String encoding) {
  private static final Map<String, ConstantType> BY_JAVA_TYPE =
      Map.ofEntries(
          entry("boolean", SqlType.BOOLEAN, ""),
          entry("java.lang.Boolean", SqlType.BOOLEAN, ""),
          entry("int", SqlType.INT, ""),
          entry("java.lang.Integer", SqlType.INT, ""),
          entry("long", SqlType.LONG, ""),
          entry("java.lang.Long", SqlType.LONG, ""),
          entry("double", SqlType.DOUBLE, ""),
          entry("java.lang.Double", SqlType.DOUBLE, ""),
          entry("java.lang.String", SqlType.STRING, ""),
          entry("byte[]", SqlType.BINARY, ""),
          entry("java.time.ZoneId", SqlType.BINARY, "zone"),
          entry("java.lang.String[]", SqlType.BINARY, "texts"),
          entry("double[]", SqlType.BINARY, "doubles"),
          entry(Api.PACKAGE + ".regex.PortableRegex", SqlType.STRING, "regex"),
          Map.entry(Api.CONSTANT, new ConstantType(TypeSet.UNKNOWN, "")));

  /** Empty for a Java type that makes no literal. */
  public static Optional<ConstantType> of(TypeMirror type) {
    return of(Api.erased(type));
  }

  public static Optional<ConstantType> of(String javaType) {
    return Optional.ofNullable(BY_JAVA_TYPE.get(javaType));
  }

  /** The simple name of the Java type that gives an encoding. */
  public static Optional<String> javaTypeFor(String encoding) {
    return BY_JAVA_TYPE.entrySet().stream()
        .filter(each -> each.getValue().encoding().equals(encoding))
        .map(each -> each.getKey().replaceAll(".*\\.", ""))
        .findFirst();
  }

  private static Map.Entry<String, ConstantType> entry(
      String javaType, SqlType type, String encoding) {
    return Map.entry(javaType, new ConstantType(TypeSet.of(type), encoding));
  }
}
