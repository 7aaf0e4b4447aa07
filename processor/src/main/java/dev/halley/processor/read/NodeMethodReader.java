package dev.halley.processor.read;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Incompatible;
import dev.halley.annotations.Mode;
import dev.halley.annotations.NoDispatch;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Unsupported;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.NodeMethod.Role;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;

/** Reads a serde's extractors and predicates. */
public final class NodeMethodReader {
  private static final String EXPRESSION = "org.apache.spark.sql.catalyst.expressions.Expression";

  private static final Map<String, Role> ROLES =
      Map.of(
          Requires.class.getName(),
          Role.REQUIRES,
          Extracts.class.getName(),
          Role.EXTRACTS,
          Mode.class.getName(),
          Role.MODE,
          Arguments.class.getName(),
          Role.ARGUMENTS,
          Unsupported.class.getName(),
          Role.PREDICATE,
          Unsupported.List.class.getCanonicalName(),
          Role.PREDICATE,
          NoDispatch.class.getName(),
          Role.PREDICATE,
          Incompatible.class.getName(),
          Role.PREDICATE,
          Incompatible.List.class.getCanonicalName(),
          Role.PREDICATE);

  private final Reading reading;
  private final Types types;
  private final List<TypeElement> nodeClasses;
  private final OverloadReader overloads;

  NodeMethodReader(Reading reading, List<TypeElement> nodeClasses, OverloadReader overloads) {
    this.reading = reading;
    this.types = reading.types();
    this.nodeClasses = nodeClasses;
    this.overloads = overloads;
  }

  /** The roles that a method's annotations give it. Beside an extractor's, a reason gives none. */
  public static List<Role> rolesOf(ExecutableElement method) {
    List<Role> roles = new ArrayList<>();
    for (AnnotationMirror annotation : method.getAnnotationMirrors()) {
      Role role = ROLES.get(Api.nameOf(annotation.getAnnotationType()));
      if (role != null && !roles.contains(role)) {
        roles.add(role);
      }
    }
    if (roles.size() > 1) {
      roles.remove(Role.PREDICATE);
    }
    return roles;
  }

  /** A subclass replaces an inherited method by declaring one of the same name. */
  List<NodeMethod> read() {
    Map<String, NodeMethod> methods = new LinkedHashMap<>();
    for (ExecutableElement method : reading.hierarchy().methods()) {
      List<Role> roles = rolesOf(method);
      if (roles.size() > 1) {
        reading.findings().add(method, Message.SEVERAL_ROLES, method.getSimpleName());
      } else if (roles.size() == 1) {
        read(method, roles.get(0)).ifPresent(read -> add(read, methods));
      } else if (methods.containsKey(method.getSimpleName().toString()) && takesANode(method)) {
        // The generated call would find this method in place of the annotated one.
        reading.findings().add(method, Message.SAME_NAME, method.getSimpleName());
      }
    }
    return List.copyOf(methods.values());
  }

  private void add(NodeMethod method, Map<String, NodeMethod> methods) {
    NodeMethod hidden = methods.put(method.name(), method);
    if (hidden != null && Api.declaring(hidden.element()).equals(Api.declaring(method.element()))) {
      reading.findings().add(method.element(), Message.SAME_NAME, method.name());
    }
  }

  private Optional<NodeMethod> read(ExecutableElement method, Role role) {
    reading.resolve(method);
    Optional<String> fault = fault(method, role);
    if (fault.isPresent()) {
      reading
          .findings()
          .add(
              method,
              Message.EXTRACTOR_SHAPE,
              method.getSimpleName(),
              fault.get(),
              expectedResult(role),
              reading.nodeName());
      return Optional.empty();
    }
    return Optional.of(
        new NodeMethod(
            method,
            role,
            !takes(method, reading.hierarchy().node()),
            Mirror.all(method, AcceptsTypes.class).stream().map(overloads::keys).toList()));
  }

  private Optional<String> fault(ExecutableElement method, Role role) {
    List<? extends VariableElement> parameters = method.getParameters();
    if (!method.getModifiers().contains(Modifier.STATIC)) {
      return Optional.of("is not static");
    }
    if (parameters.isEmpty()
        || parameters.size() > 2
        || (parameters.size() == 2 && !Api.is(parameters.get(1).asType(), Api.SETTINGS))) {
      return Optional.of("has the wrong parameters");
    }
    if (!takes(method, reading.hierarchy().node())
        && !nodeClasses.stream().allMatch(node -> takes(method, types.erasure(node.asType())))) {
      return Optional.of("does not take every node that the serde covers");
    }
    if (!returnsWhatItShould(method.getReturnType(), role)) {
      return Optional.of("returns " + Words.type(method.getReturnType()));
    }
    return reading.whyNotCallable(method);
  }

  private boolean takesANode(ExecutableElement method) {
    return !method.getParameters().isEmpty() && takes(method, reading.hierarchy().node());
  }

  private boolean takes(ExecutableElement method, TypeMirror node) {
    return types.isAssignable(node, method.getParameters().get(0).asType());
  }

  private boolean returnsWhatItShould(TypeMirror type, Role role) {
    return switch (role) {
      case PREDICATE -> type.getKind() == TypeKind.BOOLEAN;
      case REQUIRES -> Api.wraps(type, "java.util.Optional") && isValue(Api.argumentOf(type));
      case EXTRACTS -> isValue(type);
      case MODE -> Api.is(type, EvalMode.class.getName());
      case ARGUMENTS -> Api.wraps(type, "java.util.List") && isExpression(Api.argumentOf(type));
    };
  }

  private static boolean isValue(TypeMirror type) {
    if (Api.is(type, Api.INPUT)) {
      return Api.wraps(type, Api.INPUT) && isValue(Api.argumentOf(type));
    }
    return type.getKind() != TypeKind.VOID && type.getKind() != TypeKind.WILDCARD;
  }

  private boolean isExpression(TypeMirror type) {
    TypeMirror bound = type instanceof WildcardType wildcard ? wildcard.getExtendsBound() : type;
    return bound != null
        && types.isAssignable(bound, reading.elements().getTypeElement(EXPRESSION).asType());
  }

  private static String expectedResult(Role role) {
    return switch (role) {
      case PREDICATE -> "boolean";
      case REQUIRES -> "Optional<V>";
      case EXTRACTS -> "V";
      case MODE -> "EvalMode";
      case ARGUMENTS -> "List<Expression>";
    };
  }
}
