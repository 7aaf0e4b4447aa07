package dev.halley.processor.write;

import dev.halley.processor.model.Api;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Gives each type and constant of one generated file its shortest name that means nothing else. */
final class Imports {
  private final String packageName;
  private final Set<String> hidden;
  private final Map<String, String> bySimpleName = new HashMap<>();
  private final Set<String> types = new TreeSet<>();
  private final Set<String> enums = new TreeSet<>();

  /**
   * Starts with no imports.
   *
   * @param hidden the names that the file's classes declare or inherit, which win over any import
   */
  Imports(String packageName, Set<String> hidden) {
    this.packageName = packageName;
    this.hidden = hidden;
  }

  /** A top-level class, given by its qualified name. */
  String of(String name) {
    int dot = name.lastIndexOf('.');
    String simpleName = name.substring(dot + 1);
    if (hidden.contains(simpleName)) {
      return name;
    }
    String owner = bySimpleName.putIfAbsent(simpleName, name);
    if (owner == null) {
      String home = name.substring(0, Math.max(dot, 0));
      if (!home.equals(packageName) && !home.equals("java.lang")) {
        types.add(name);
      }
    }
    return owner == null || owner.equals(name) ? simpleName : name;
  }

  String of(Class<?> topLevel) {
    return of(topLevel.getName());
  }

  /** A class of the serde API, given by its name within that package. */
  String api(String name) {
    return of(Api.PACKAGE + "." + name);
  }

  String of(TypeElement type) {
    return type.getEnclosingElement() instanceof TypeElement outer
        ? of(outer) + "." + type.getSimpleName()
        : of(type.getQualifiedName().toString());
  }

  String of(TypeMirror type) {
    return switch (type.getKind()) {
      case DECLARED -> of(Api.classOf(type)) + arguments((DeclaredType) type);
      case ARRAY -> of(((ArrayType) type).getComponentType()) + "[]";
      case WILDCARD -> wildcard((WildcardType) type);
      // The type's own text would hold its annotations.
      default ->
          type.getKind().isPrimitive()
              ? type.getKind().name().toLowerCase(Locale.ROOT)
              : type.toString();
    };
  }

  String of(Enum<?> constant) {
    if (hidden.contains(constant.name())) {
      return of(constant.getDeclaringClass()) + "." + constant.name();
    }
    enums.add(constant.getDeclaringClass().getName());
    return constant.name();
  }

  /** The package and import statements. */
  String header() {
    StringBuilder text = new StringBuilder();
    if (!packageName.isEmpty()) {
      text.append("package ").append(packageName).append(";\n\n");
    }
    for (String name : enums) {
      text.append("import static ").append(name).append(".*;\n");
    }
    text.append(enums.isEmpty() ? "" : "\n");
    for (String name : types) {
      text.append("import ").append(name).append(";\n");
    }
    return text.append('\n').toString();
  }

  private String arguments(DeclaredType type) {
    List<String> arguments = new ArrayList<>();
    for (TypeMirror argument : type.getTypeArguments()) {
      arguments.add(of(argument));
    }
    return arguments.isEmpty() ? "" : "<" + String.join(", ", arguments) + ">";
  }

  private String wildcard(WildcardType type) {
    TypeMirror upper = type.getExtendsBound();
    TypeMirror lower = type.getSuperBound();
    if (upper != null) {
      return "? extends " + of(upper);
    }
    return lower == null ? "?" : "? super " + of(lower);
  }
}
