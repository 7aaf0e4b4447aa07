package dev.halley.processor.proof;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import dev.halley.annotations.Total;
import dev.halley.processor.facts.FactBase;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.model.Api;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The allow-list: builders, a few methods of the JDK, what the compiler writes for records and
 * enums, and methods whose own bodies are proved. It looks only at the callee's declaration, so it
 * needs no call graph and holds across jars.
 */
record CallRules(Body body, FactBase facts) {
  private static final String ARRAY_LIST = "java.util.ArrayList";

  /** Checks an invocation, a method reference or a {@code new}. */
  Optional<Finding> check(Tree call) {
    if (!(body.elementOf(call) instanceof ExecutableElement callee)) {
      // Javac could not resolve it, and has said so.
      return Optional.empty();
    }
    if (Api.has(callee, Total.class)) {
      return facts.isInSource(callee) || facts.isTotal(MethodIds.of(callee))
          ? Optional.empty()
          : unproved(Message.NO_RECEIPT, callee);
    }
    if (Callees.isBuilder(callee) && !facts.isInSource(callee)) {
      boolean isComputed =
          Callees.isKernelCall(callee)
              && !(call instanceof MethodInvocationTree invocation
                  && !KernelNames.of(body, invocation).isEmpty());
      return isComputed ? Optional.of(Message.COMPUTED_KERNEL.with(body.name())) : Optional.empty();
    }
    if (Callees.isHarmless(callee)) {
      return passesOnlyVisibleCode(call, callee)
          ? Optional.empty()
          : Optional.of(
              Message.UNPROVED_CONSTRUCT.with(
                  body.name(), "runs a function that is written elsewhere"));
    }
    if (isImplicit(callee) || makesList(callee) || (Callees.appends(callee) && isOnNewList(call))) {
      return Optional.empty();
    }
    return Callees.isCheck(callee)
        ? Optional.of(Message.REFUSES.with(body.name(), "calls " + Callees.describe(callee)))
        : unproved(Message.UNPROVED_CALL, callee);
  }

  /** Whether the compiler wrote the callee. */
  private boolean isImplicit(ExecutableElement callee) {
    TypeElement owner = Api.declaring(callee);
    if (owner.getKind() == ElementKind.ENUM) {
      return callee.getSimpleName().contentEquals("values") && callee.getParameters().isEmpty();
    }
    if (owner.getKind() != ElementKind.RECORD) {
      return false;
    }
    boolean isOfApi =
        Api.ownerOf(callee).startsWith(Api.PACKAGE + ".") && !facts.isInSource(callee);
    return isOfApi
        ? callee.getKind() == ElementKind.CONSTRUCTOR || Api.isAccessor(callee)
        : facts.isImplicit(callee);
  }

  /** Not by capacity, which may be negative. */
  private static boolean makesList(ExecutableElement callee) {
    return callee.getKind() == ElementKind.CONSTRUCTOR
        && Api.ownerOf(callee).equals(ARRAY_LIST)
        && callee.getParameters().stream().noneMatch(each -> each.asType().getKind().isPrimitive());
  }

  private boolean isOnNewList(Tree call) {
    ExpressionTree receiver = receiverOf(call);
    if (receiver == null || !(body.valueOf(receiver) instanceof NewClassTree creation)) {
      return false;
    }
    TypeMirror type = body.typeOf(creation);
    return type != null && Api.is(type, ARRAY_LIST);
  }

  private static @Nullable ExpressionTree receiverOf(Tree call) {
    if (call instanceof MemberReferenceTree reference) {
      return reference.getQualifierExpression();
    }
    return ((MethodInvocationTree) call).getMethodSelect() instanceof MemberSelectTree select
        ? select.getExpression()
        : null;
  }

  /** {@code Optional.map} is only as total as the function that it is given. */
  private boolean passesOnlyVisibleCode(Tree call, ExecutableElement callee) {
    List<? extends ExpressionTree> arguments =
        call instanceof MethodInvocationTree invocation ? invocation.getArguments() : List.of();
    for (int i = 0; i < callee.getParameters().size(); i++) {
      if (Api.nameOf(callee.getParameters().get(i).asType()).startsWith("java.util.function.")) {
        Tree function = i < arguments.size() ? body.valueOf(arguments.get(i)) : null;
        if (!(function instanceof LambdaExpressionTree
            || function instanceof MemberReferenceTree)) {
          return false;
        }
      }
    }
    return true;
  }

  private Optional<Finding> unproved(Message message, ExecutableElement callee) {
    return Optional.of(message.with(body.name(), Callees.describe(callee)));
  }
}
