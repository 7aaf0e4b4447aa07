package dev.halley.processor.proof;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.halley.annotations.EvalMode;
import dev.halley.processor.facts.MethodFacts;
import dev.halley.processor.facts.Value;
import dev.halley.processor.model.Api;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Works out the {@link Value} of a body's expressions. */
final class BodyValues {
  private final Body body;

  /** The variables of lambdas that stand for a parameter of the method. */
  private final Map<Element, Value> aliases = new HashMap<>();

  BodyValues(Body body) {
    this.body = body;
  }

  void alias(@Nullable Element variable, Value parameter) {
    aliases.put(variable, parameter);
  }

  Value of(ExpressionTree expression) {
    ExpressionTree value = body.objectOf(expression);
    if (value instanceof MethodInvocationTree call) {
      return of(call);
    }
    Element element = body.elementOf(value);
    if (element == null) {
      return Value.UNKNOWN;
    }
    if (element.getKind() == ElementKind.ENUM_CONSTANT
        && Api.is(element.asType(), EvalMode.class.getName())) {
      return mode(element.getSimpleName().toString());
    }
    if (value instanceof IdentifierTree && element.getSimpleName().contentEquals("this")) {
      return Value.parameter(Value.THIS);
    }
    // A node that is replaced on some path is still the node on the others.
    int position =
        Api.mayBeNode(element.asType())
            ? body.method().getParameters().indexOf(element)
            : body.positionOf(element);
    return position >= 0 ? Value.parameter(position) : aliases.getOrDefault(element, Value.UNKNOWN);
  }

  MethodFacts.KernelSite site(MethodInvocationTree call) {
    List<? extends ExpressionTree> arguments = call.getArguments();
    boolean namesMode = arguments.size() > 1 && hasType(arguments.get(1), EvalMode.class.getName());
    List<? extends ExpressionTree> operands =
        arguments.subList(namesMode ? 2 : 1, arguments.size());
    boolean isList = operands.size() == 1 && !hasType(operands.get(0), Api.EXPR);
    return new MethodFacts.KernelSite(
        KernelNames.of(body, call),
        namesMode ? of(arguments.get(1)) : mode(EvalMode.LEGACY.name()),
        isList ? of(operands.get(0)) : list(operands));
  }

  private Value of(MethodInvocationTree call) {
    if (!(body.elementOf(call) instanceof ExecutableElement callee)) {
      return Value.UNKNOWN;
    }
    List<? extends ExpressionTree> arguments = call.getArguments();
    return switch (Api.ownerOf(callee) + "." + callee.getSimpleName()) {
      case Api.EXPRS + ".call" -> Value.of(Value.Kind.CALL, KernelNames.of(body, call), List.of());
      case Api.EXPRS + ".literal" ->
          Value.of(
              Value.Kind.LITERAL,
              List.of(Api.erased(callee.getParameters().get(0).asType())),
              List.of(of(arguments.get(0))));
      case "java.util.List.of" ->
          arguments.stream().allMatch(each -> hasType(each, Api.EXPR))
              ? list(arguments)
              : Value.UNKNOWN;
      case "java.lang.Class.cast", "java.util.Objects.requireNonNull" -> of(arguments.get(0));
      default -> Value.UNKNOWN;
    };
  }

  private Value list(List<? extends ExpressionTree> items) {
    return Value.of(Value.Kind.LIST, List.of(), items.stream().map(this::of).toList());
  }

  private static Value mode(String name) {
    return Value.of(Value.Kind.MODE, List.of(name), List.of());
  }

  private boolean hasType(ExpressionTree expression, String name) {
    TypeMirror type = body.typeOf(expression);
    return type != null && Api.is(type, name);
  }
}
