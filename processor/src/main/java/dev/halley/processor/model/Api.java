package dev.halley.processor.model;

import java.lang.annotation.Annotation;
import java.util.Locale;
import java.util.Objects;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** The names of the serde API, on which the processor cannot depend because Spark comes with it. */
public final class Api {
  public static final String PACKAGE = "dev.halley.serde";
  public static final String INTERNAL = PACKAGE + ".internal";
  public static final String CONSTANT = PACKAGE + ".Constant";
  public static final String EXPR = PACKAGE + ".Expr";
  public static final String EXPRS = PACKAGE + ".Exprs";
  public static final String INPUT = PACKAGE + ".Input";
  public static final String NODE_SERDE = PACKAGE + ".NodeSerde";
  public static final String OPERATOR = PACKAGE + ".Operator";
  public static final String REGISTRY = PACKAGE + ".SerdeRegistry";
  public static final String SETTINGS = PACKAGE + ".Settings";
  private static final String TREE_NODE = "org.apache.spark.sql.catalyst.trees.TreeNode";
  public static final String STREAM = "java.util.stream.Stream";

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

  /** A type without its arguments or annotations. */
  public static String erased(TypeMirror type) {
    return switch (type.getKind()) {
      case DECLARED -> nameOf(type);
      case ARRAY -> erased(((ArrayType) type).getComponentType()) + "[]";
      case TYPEVAR -> erased(((TypeVariable) type).getUpperBound());
      case INTERSECTION -> erased(((IntersectionType) type).getBounds().get(0));
      default -> type.getKind().name().toLowerCase(Locale.ROOT);
    };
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

  /** Whether an element is a field, method or constructor. */
  public static boolean isMember(Element element) {
    return element instanceof ExecutableElement || element.getKind().isField();
  }

  /** The qualified name of the class that declares a member. */
  public static String ownerOf(Element member) {
    return declaring(member).getQualifiedName().toString();
  }

  /** The class that declares a method or a field. */
  public static TypeElement declaring(Element member) {
    return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
  }

  public static TypeElement topLevel(Element element) {
    Element outer = Objects.requireNonNull(element.getEnclosingElement());
    return outer.getKind() == ElementKind.PACKAGE ? (TypeElement) element : topLevel(outer);
  }

  /** Whether a method of a record gives one of its components. */
  public static boolean isAccessor(ExecutableElement method) {
    return method.getParameters().isEmpty()
        && declaring(method).getRecordComponents().stream()
            .anyMatch(component -> component.getSimpleName().equals(method.getSimpleName()));
  }

  /**
   * Whether a value of this type may be a Catalyst node. Scala's traits do not say what they
   * extend.
   */
  public static boolean mayBeNode(TypeMirror type) {
    if (type.getKind() == TypeKind.TYPEVAR) {
      return mayBeNode(((TypeVariable) type).getUpperBound());
    }
    if (type.getKind() != TypeKind.DECLARED) {
      return type.getKind() == TypeKind.INTERSECTION;
    }
    String name = nameOf(type);
    return classOf(type).getKind().isInterface()
        ? name.startsWith("org.apache.spark.sql.catalyst.")
            || name.startsWith("org.apache.spark.sql.execution.")
        : extendsClass(classOf(type), TREE_NODE);
  }

  public static boolean has(Element element, Class<? extends Annotation> annotation) {
    for (AnnotationMirror each : element.getAnnotationMirrors()) {
      if (nameOf(each.getAnnotationType()).equals(annotation.getName())) {
        return true;
      }
    }
    return false;
  }

  public static boolean isSerde(TypeElement type) {
    return extendsClass(type, NODE_SERDE);
  }

  public static boolean isConvert(ExecutableElement method) {
    return method.getSimpleName().contentEquals("convert") && isSerde(declaring(method));
  }

  /** Whether a value holds something that is still to be tested or computed. */
  public static boolean isUndecided(TypeMirror type) {
    String name = nameOf(type);
    return name.equals(SETTINGS)
        || name.equals(STREAM)
        || name.equals("org.apache.spark.sql.internal.SQLConf")
        || (!name.isEmpty() && extendsClass(classOf(type), TREE_NODE));
  }

  public static boolean hasUnresolvedParent(TypeElement type) {
    TypeMirror parent = type.getSuperclass();
    return parent.getKind() == TypeKind.ERROR
        || (parent.getKind() == TypeKind.DECLARED && hasUnresolvedParent(classOf(parent)));
  }

  /** Whether a class has the named interface, directly or not. */
  public static boolean inherits(TypeElement type, String name) {
    for (TypeMirror each : type.getInterfaces()) {
      if (is(each, name)
          || (each.getKind() == TypeKind.DECLARED && inherits(classOf(each), name))) {
        return true;
      }
    }

    TypeMirror parent = type.getSuperclass();
    return parent.getKind() == TypeKind.DECLARED && inherits(classOf(parent), name);
  }

  public static boolean extendsClass(TypeElement type, String name) {
    TypeMirror parent = type.getSuperclass();
    return parent.getKind() == TypeKind.DECLARED
        && (is(parent, name) || extendsClass(classOf(parent), name));
  }
}
