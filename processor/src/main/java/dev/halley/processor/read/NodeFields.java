package dev.halley.processor.read;

import dev.halley.processor.model.Api;
import dev.halley.processor.table.NodeTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** The fields of a class of Catalyst nodes, in order. */
public record NodeFields(String className, List<Field> fields) {
  private static final String SPARK = "org.apache.spark.";
  private static final String EXPRESSION = SPARK + "sql.catalyst.expressions.Expression";
  private static final String PLAN = SPARK + "sql.execution.SparkPlan";

  /**
   * One field.
   *
   * @param isChild whether it holds children, perhaps inside an option or a list
   * @param isBookkeeping see {@link NodeTable}
   */
  public record Field(String name, boolean isChild, boolean isBookkeeping) {}

  public static NodeFields of(TypeElement node, boolean isFunction, Types types) {
    Set<String> bookkeeping = new HashSet<>();
    addBookkeeping(node, bookkeeping);
    List<Field> fields = new ArrayList<>();
    for (VariableElement field : caseFields(node).orElseGet(() -> plainFields(node, types))) {
      String name = field.getSimpleName().toString();
      fields.add(
          new Field(name, holdsChildren(field.asType(), isFunction), bookkeeping.contains(name)));
    }
    return new NodeFields(node.getSimpleName().toString(), fields);
  }

  /** A case class's {@code copy} takes just the fields that make up the node. */
  private static Optional<List<? extends VariableElement>> caseFields(TypeElement node) {
    return ElementFilter.methodsIn(node.getEnclosedElements()).stream()
        .filter(method -> method.getSimpleName().contentEquals("copy") && isScala(node))
        .<List<? extends VariableElement>>map(ExecutableElement::getParameters)
        .max(Comparator.comparingInt(List::size));
  }

  private static boolean isScala(TypeElement type) {
    return Api.topLevel(type).getAnnotationMirrors().stream()
        .anyMatch(each -> Api.nameOf(each.getAnnotationType()).startsWith("scala.reflect."));
  }

  /** A field of a type that no constructor takes is derived from the others. */
  private static List<? extends VariableElement> plainFields(TypeElement node, Types types) {
    List<TypeMirror> given =
        ElementFilter.constructorsIn(node.getEnclosedElements()).stream()
            .flatMap(constructor -> constructor.getParameters().stream())
            .map(parameter -> types.erasure(parameter.asType()))
            .toList();
    List<VariableElement> fields = new ArrayList<>();
    TypeMirror parent = node.getSuperclass();
    if (parent.getKind() == TypeKind.DECLARED && !Api.nameOf(parent).startsWith(SPARK)) {
      fields.addAll(plainFields(Api.classOf(parent), types));
    }
    for (VariableElement field : ElementFilter.fieldsIn(node.getEnclosedElements())) {
      if (!field.getModifiers().contains(Modifier.TRANSIENT)
          && !field.getModifiers().contains(Modifier.VOLATILE)
          && !field.getModifiers().contains(Modifier.STATIC)
          && field.getConstantValue() == null
          && given.stream()
              .anyMatch(type -> types.isAssignable(type, types.erasure(field.asType())))) {
        fields.add(field);
      }
    }
    return fields;
  }

  /** A field that must hold a literal is no child, because a rule may put any expression there. */
  private static boolean holdsChildren(TypeMirror type, boolean isFunction) {
    if (type instanceof ArrayType array) {
      return holdsChildren(array.getComponentType(), isFunction);
    }
    if (type instanceof WildcardType wildcard) {
      return wildcard.getExtendsBound() != null
          && holdsChildren(wildcard.getExtendsBound(), isFunction);
    }
    if (type.getKind() != TypeKind.DECLARED) {
      return false;
    }
    String name = Api.nameOf(type);
    if (name.startsWith("scala.") || name.startsWith("java.")) {
      List<? extends TypeMirror> members = ((DeclaredType) type).getTypeArguments();
      return !members.isEmpty()
          && members.stream().allMatch(member -> holdsChildren(member, isFunction));
    }
    String base = isFunction ? EXPRESSION : PLAN;
    return !name.endsWith(".Literal")
        && (name.equals(base) || Api.extendsClass(Api.classOf(type), base));
  }

  private static void addBookkeeping(TypeElement type, Set<String> into) {
    if (type.getQualifiedName().toString().startsWith(SPARK)) {
      into.addAll(NodeTable.bookkeepingOf(type.getSimpleName().toString()));
    }
    Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
        .filter(parent -> parent.getKind() == TypeKind.DECLARED)
        .forEach(parent -> addBookkeeping(Api.classOf(parent), into));
  }
}
