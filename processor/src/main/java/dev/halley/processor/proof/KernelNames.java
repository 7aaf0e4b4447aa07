package dev.halley.processor.proof;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.VariableElement;

/** Finds the kernels that a use of {@code Exprs.call} names. */
final class KernelNames {
  private KernelNames() {}

  /** The kernels that a call may name; none if that is not known at compile time. */
  static List<String> of(Body body, MethodInvocationTree call) {
    List<String> names = new ArrayList<>();
    return collectNames(body, call.getArguments().get(0), names) ? names : List.of();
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
