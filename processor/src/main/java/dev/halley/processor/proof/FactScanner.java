package dev.halley.processor.proof;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.halley.annotations.Reads;
import dev.halley.annotations.Total;
import dev.halley.processor.facts.MethodFacts;
import dev.halley.processor.facts.MethodFacts.HelperCall;
import dev.halley.processor.facts.MethodFacts.KernelSite;
import dev.halley.processor.facts.MethodFacts.Read;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.facts.Value;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.Values;
import dev.halley.processor.read.Mirror;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Notes what one body does with its parameters. Code whose value is thrown away does not count. */
final class FactScanner extends TreeScanner<Void, Void> {
  private final Body body;
  private final BodyValues values;
  private final Evidence evidence;
  private final Set<Integer> used = new TreeSet<>();
  private final Set<Read> reads = new LinkedHashSet<>();
  private final List<HelperCall> helpers = new ArrayList<>();
  private final List<KernelSite> kernels = new ArrayList<>();

  /** The uses of {@code children()} from which a single child is taken. */
  private final Set<Tree> picked = new HashSet<>();

  private FactScanner(Body body, Evidence evidence) {
    this.body = body;
    this.values = new BodyValues(body);
    this.evidence = evidence;
  }

  static MethodFacts scan(Body body, Evidence evidence) {
    FactScanner scanner = new FactScanner(body, evidence);
    scanner.trust(body.method(), List.of(Value.parameter(0)));
    scanner.scan(body.path().getLeaf(), null);
    return new MethodFacts(
        body.method().getParameters().stream()
            .map(each -> each.getSimpleName().toString())
            .toList(),
        scanner.used,
        body.branches(),
        List.copyOf(scanner.reads),
        scanner.helpers,
        scanner.kernels);
  }

  @Override
  public Void visitVariable(VariableTree variable, Void unused) {
    return body.isUnused(variable) ? null : super.visitVariable(variable, null);
  }

  @Override
  public Void visitExpressionStatement(ExpressionStatementTree statement, Void unused) {
    TypeMirror type = body.typeOf(statement.getExpression());
    boolean isDropped =
        statement.getExpression() instanceof MethodInvocationTree
            && type != null
            && Values.holdsWireForm(type);
    return isDropped ? null : super.visitExpressionStatement(statement, null);
  }

  @Override
  public Void visitIdentifier(IdentifierTree identifier, Void unused) {
    Element element = body.elementOf(identifier);
    int position = body.method().getParameters().indexOf(element);
    if (position >= 0) {
      used.add(position);
    } else if (element != null
        && element.getKind() == ElementKind.FIELD
        && !element.getModifiers().contains(Modifier.STATIC)) {
      read(Value.parameter(Value.THIS), identifier.getName());
    }
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree select, Void unused) {
    if (!picked.contains(select)) {
      read(values.of(select.getExpression()), select.getIdentifier());
    }
    return super.visitMemberSelect(select, null);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    if (!(body.elementOf(call) instanceof ExecutableElement callee)) {
      // Javac could not resolve it, and has said so.
      evidence.spoil(body.method());
      return null;
    }
    if (Callees.isKernelCall(callee)) {
      kernels.add(evidence.at(values.site(call), body, call));
    }
    Value receiver = Value.parameter(Value.THIS);
    if (call.getMethodSelect() instanceof MemberSelectTree select) {
      pickChild(select, call.getArguments());
      receiver = values.of(select.getExpression());
    }
    scan(call.getMethodSelect(), null);
    arguments(call, callee, receiver, call.getArguments());
    return null;
  }

  @Override
  public Void visitNewClass(NewClassTree creation, Void unused) {
    if (body.elementOf(creation) instanceof ExecutableElement constructor) {
      arguments(creation, constructor, Value.UNKNOWN, creation.getArguments());
    }
    return scan(creation.getClassBody(), null);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree reference, Void unused) {
    reference(reference, Value.UNKNOWN);
    return null;
  }

  private void arguments(
      Tree call,
      ExecutableElement callee,
      Value receiver,
      List<? extends ExpressionTree> arguments) {
    boolean isHelper = use(call, callee, receiver, arguments.stream().map(values::of).toList());
    for (ExpressionTree argument : arguments) {
      if (argument instanceof MemberReferenceTree reference) {
        reference(reference, nodeOf(call, arguments));
      } else if (argument instanceof LambdaExpressionTree lambda) {
        lambda
            .getParameters()
            .forEach(each -> values.alias(body.elementOf(each), nodeOf(call, arguments)));
        scan(lambda.getBody(), null);
      } else if (!isHelper
          || callee.isVarArgs()
          || !(argument instanceof IdentifierTree
              && body.positionOf(body.elementOf(argument)) >= 0)) {
        scan(argument, null);
      }
    }
  }

  /** The node that a function may be applied to: one passed beside it, or held by its receiver. */
  private Value nodeOf(Tree call, List<? extends ExpressionTree> arguments) {
    for (ExpressionTree argument : arguments) {
      TypeMirror type = body.typeOf(argument);
      if (type != null
          && Api.mayBeNode(type)
          && values.of(argument).kind() == Value.Kind.PARAMETER) {
        return values.of(argument);
      }
    }
    return call instanceof MethodInvocationTree invocation
            && invocation.getMethodSelect() instanceof MemberSelectTree select
            && body.valueOf(select.getExpression()) instanceof MethodInvocationTree earlier
            && body.elementOf(earlier) instanceof ExecutableElement maker
            && Api.ownerOf(maker).startsWith("java.")
        ? nodeOf(earlier, earlier.getArguments())
        : Value.UNKNOWN;
  }

  private void reference(MemberReferenceTree reference, Value applied) {
    scan(reference.getQualifierExpression(), null);
    if (body.elementOf(reference) instanceof ExecutableElement callee) {
      boolean isBound =
          !(body.elementOf(reference.getQualifierExpression()) instanceof TypeElement);
      boolean hasReceiver =
          callee.getKind() == ElementKind.METHOD
              && !callee.getModifiers().contains(Modifier.STATIC);
      Value receiver =
          isBound
              ? values.of(reference.getQualifierExpression())
              : hasReceiver ? applied : Value.UNKNOWN;
      read(receiver, callee.getSimpleName());
      use(reference, callee, receiver, hasReceiver && !isBound ? List.of() : List.of(applied));
    }
  }

  /** Returns whether the callee's own facts say what becomes of the arguments. */
  private boolean use(Tree call, ExecutableElement callee, Value receiver, List<Value> arguments) {
    trust(callee, arguments);
    if (Callees.isLibrary(callee)
        || (Api.has(callee, Reads.class) && !Api.has(callee, Total.class))
        || !evidence.mayHaveFacts(callee)) {
      return false;
    }
    boolean isTotal = Api.has(callee, Total.class);
    boolean mustBeTotal = isTotal || Api.declaring(callee).getKind() == ElementKind.RECORD;
    List<Value> known =
        callee.isVarArgs()
            ? arguments.subList(0, Math.min(arguments.size(), callee.getParameters().size() - 1))
            : arguments;
    helpers.add(
        evidence.at(
            new HelperCall(MethodIds.of(callee), receiver, known, mustBeTotal), body, call));
    return isTotal;
  }

  private void trust(ExecutableElement method, List<Value> arguments) {
    for (Mirror declared : Mirror.all(method, Reads.class)) {
      arguments.forEach(
          argument -> declared.strings("value").forEach(field -> read(argument, field)));
    }
  }

  /** {@code children().head()} reads one child, and not all. */
  private void pickChild(MemberSelectTree select, List<? extends ExpressionTree> arguments) {
    if (!(body.valueOf(select.getExpression()) instanceof MethodInvocationTree list
        && list.getMethodSelect() instanceof MemberSelectTree children
        && children.getIdentifier().contentEquals("children"))) {
      return;
    }
    Object index =
        arguments.size() == 1 && arguments.get(0) instanceof LiteralTree literal
            ? literal.getValue()
            : null;
    String child =
        switch (select.getIdentifier().toString()) {
          case "head" -> Read.child(0);
          case "last" -> Read.LAST_CHILD;
          case "apply" -> index instanceof Integer position ? Read.child(position) : null;
          default -> null;
        };
    if (child != null) {
      picked.add(children);
      read(values.of(children.getExpression()), child);
    }
  }

  private void read(Value object, CharSequence member) {
    if (object.kind() == Value.Kind.PARAMETER) {
      reads.add(new Read(object.position(), member.toString()));
    }
  }
}
