package dev.halley.processor.model;

import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The names of the serde API, on which the processor cannot depend because Spark comes with it. */
public final class Api {
  public static final String PACKAGE = "dev.halley.serde";
  public static final String CONSTANT = PACKAGE + ".Constant";
  public static final String EXPR = PACKAGE + ".Expr";
  public static final String EXPRS = PACKAGE + ".Exprs";
  public static final String INPUT = PACKAGE + ".Input";
  public static final String NODE_SERDE = PACKAGE + ".NodeSerde";
  public static final String OPERATOR = PACKAGE + ".Operator";
  public static final String REGISTRY = PACKAGE + ".SerdeRegistry";
  public static final String SETTINGS = PACKAGE + ".Settings";

  /** The kernel that a declared cast calls. */
  public static final String CAST_KERNEL = "cast";

  private Api() {}

  /** The qualified name of a class type without its arguments, or empty for any other type. */
  public static String nameOf(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED ? classOf(type).getQualifiedName().toString() : "";
  }

  public static boolean is(TypeMirror type, String name) {
    return type.getKind() == TypeKind.DECLARED
        && classOf(type).getQualifiedName().contentEquals(name);
  }

  /** Whether the type is the generic class {@code name}, with one argument. */
  public static boolean wraps(TypeMirror type, String name) {
    return is(type, name) && ((DeclaredType) type).getTypeArguments().size() == 1;
  }

  public static boolean isExprList(TypeMirror type) {
    return wraps(type, "java.util.List") && is(argumentOf(type), EXPR);
  }

  public static TypeMirror argumentOf(TypeMirror type) {
    return ((DeclaredType) type).getTypeArguments().get(0);
  }

  public static TypeElement classOf(TypeMirror type) {
    return (TypeElement) ((DeclaredType) type).asElement();
  }
}
