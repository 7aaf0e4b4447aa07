package dev.halley.processor.proof;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Calls;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Total;
import dev.halley.processor.model.Api;
import dev.halley.processor.read.Mirror;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/**
 * A body calls only the kernels that are declared for it.
 *
 * @param serdes those whose {@code convert} the body is
 */
record KernelCalls(Body body, List<CheckedSerde> serdes) {
  /** Checks a use of {@code Exprs.call}. */
  Optional<Finding> checkCall(Tree call) {
    if (!(call instanceof MethodInvocationTree invocation) || namesIn(body, invocation).isEmpty()) {
      return Optional.of(Message.COMPUTED_KERNEL.with(body.name()));
    }
    List<String> kernels = namesIn(body, invocation);
    return checkDeclared(kernels)
        .or(
            () ->
                serdes.stream()
                    .map(serde -> new ArgumentProof(body, serde, invocation))
                    .flatMap(proof -> kernels.stream().flatMap(each -> proof.check(each).stream()))
                    .findFirst());
  }

  /** Whoever calls a helper answers for the kernels that the helper may call. */
  Optional<Finding> checkHelper(ExecutableElement helper) {
    return checkDeclared(List.copyOf(declaredFor(helper)));
  }

  private Optional<Finding> checkDeclared(List<String> kernels) {
    ExecutableElement method = body.method();
    for (String kernel : kernels) {
      for (CheckedSerde serde : serdes) {
        if (!serde.declares(kernel)) {
          return Optional.of(
              Message.UNDECLARED_KERNEL.with(method.getSimpleName(), kernel, serde.name()));
        }
      }
      // Those who use a @Total method know its kernels only from its annotations.
      if (Api.has(method, Total.class) && !declaredFor(method).contains(kernel)) {
        String where = method.getSimpleName() + "()";
        return Optional.of(Message.UNDECLARED_KERNEL.with(method.getSimpleName(), kernel, where));
      }
    }
    return Optional.empty();
  }

  /** The kernels that a call may name; none if that is not known at compile time. */
  static List<String> namesIn(Body body, MethodInvocationTree call) {
    List<String> names = new ArrayList<>();
    return collectNames(body, call.getArguments().get(0), names) ? names : List.of();
  }

  /** What a method says that it calls; or, if it says nothing, what its class does. */
  static Set<String> declaredFor(ExecutableElement method) {
    Set<String> kernels = new LinkedHashSet<>();
    addKernels(method, kernels);
    if (kernels.isEmpty()) {
      TypeElement type = Api.declaring(method);
      addKernels(type, kernels);
      while (type.getSuperclass().getKind() == TypeKind.DECLARED) {
        type = Api.classOf(type.getSuperclass());
        addKernels(type, kernels);
      }
    }
    return kernels;
  }

  private static void addKernels(Element element, Set<String> kernels) {
    Stream.of(Calls.class, Serde.class, AcceptsTypes.class)
        .flatMap(type -> Mirror.all(element, type).stream())
        .map(annotation -> annotation.string("kernel"))
        .filter(kernel -> !kernel.isEmpty())
        .forEach(kernels::add);
  }

  /** Whether every value that the expression can have is a constant. */
  private static boolean collectNames(Body body, Tree written, List<String> names) {
    if (!(written instanceof ExpressionTree expression)) {
      return false;
    }
    ExpressionTree value = body.valueOf(expression);
    if (value instanceof ConditionalExpressionTree choice) {
      return collectNames(body, choice.getTrueExpression(), names)
          && collectNames(body, choice.getFalseExpression(), names);
    }
    if (value instanceof SwitchExpressionTree choice) {
      return choice.getCases().stream()
          .map(CaseTree::getBody)
          .allMatch(result -> collectNames(body, result, names));
    }
    Object constant = value instanceof LiteralTree literal ? literal.getValue() : null;
    if (body.elementOf(value) instanceof VariableElement variable) {
      constant = variable.getConstantValue();
    }
    return constant instanceof String name && names.add(name);
  }
}
