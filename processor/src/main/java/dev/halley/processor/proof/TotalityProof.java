package dev.halley.processor.proof;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import dev.halley.processor.model.Api;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Reporter;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * Proves that a body returns a value for any arguments: it has no construct that can throw or make
 * a null, it reads only constants, and {@link CallRules} allows each of its calls.
 */
final class TotalityProof extends BodyScanner {
  private static final Set<String> ITERABLES =
      Set.of("java.util.List", "java.util.ArrayList", "java.util.Set", "java.util.Collection");

  private final Types types;
  private final CallRules calls;

  TotalityProof(Body body, CallRules calls, Types types, Reporter reporter) {
    super(body, reporter);
    this.types = types;
    this.calls = calls;
  }

  @Override
  Optional<Finding> before(Tree tree) {
    return switch (tree.getKind()) {
      case THROW -> refuses("throws");
      case ASSERT -> refuses("asserts");
      case TRY -> refuses("catches a failure and carries on");
      case NULL_LITERAL -> refuses("uses null");
      case SYNCHRONIZED -> unproved("takes a lock");
      case CLASS, RECORD, ENUM, INTERFACE -> unproved("declares a class");
      case NEW_CLASS ->
          ((NewClassTree) tree).getClassBody() != null
              ? unproved("declares a class")
              : outsideReach(tree);
      case METHOD_INVOCATION, MEMBER_REFERENCE, MEMBER_SELECT -> outsideReach(tree);
      default -> Optional.empty();
    };
  }

  @Override
  Optional<Finding> after(Tree tree) {
    return switch (tree.getKind()) {
      case METHOD_INVOCATION, NEW_CLASS -> calls.check(tree).or(() -> raw(tree));
      case MEMBER_REFERENCE -> calls.check(tree);
      case IDENTIFIER, MEMBER_SELECT -> field(tree).or(() -> parameter(tree));
      case ARRAY_ACCESS -> refuses("indexes an array");
      case NEW_ARRAY ->
          refusesIf(!((NewArrayTree) tree).getDimensions().isEmpty(), "makes an array by its size");
      case TYPE_CAST -> refusesIf(isDowncast((TypeCastTree) tree), "downcasts").or(() -> raw(tree));
      case INSTANCE_OF ->
          refusesIf(!isSealed(((InstanceOfTree) tree).getExpression()), "tests a value's class");
      case DIVIDE, REMAINDER -> division(tree, ((BinaryTree) tree).getRightOperand());
      case DIVIDE_ASSIGNMENT, REMAINDER_ASSIGNMENT ->
          division(tree, ((CompoundAssignmentTree) tree).getExpression());
      case PLUS ->
          concatenation(((BinaryTree) tree).getLeftOperand())
              .or(() -> concatenation(((BinaryTree) tree).getRightOperand()));
      case PLUS_ASSIGNMENT ->
          concatenation(((CompoundAssignmentTree) tree).getVariable())
              .or(() -> concatenation(((CompoundAssignmentTree) tree).getExpression()));
      case ENHANCED_FOR_LOOP -> loop(((EnhancedForLoopTree) tree).getExpression());
      case VARIABLE -> variable(tree);
      default -> Optional.empty();
    };
  }

  /** The dispatcher and the settings deserve their own message, whatever else is wrong there. */
  private Optional<Finding> outsideReach(Tree tree) {
    Element member = body.elementOf(tree);
    if (member == null || !Api.isMember(member)) {
      return Optional.empty();
    }
    if (Callees.isDispatcher(member)) {
      return Optional.of(Message.DISPATCHES.with(name(), Callees.describe(member)));
    }
    return Callees.readsSettings(member)
        ? Optional.of(Message.READS_STATE.with(name(), "reads settings"))
        : Optional.empty();
  }

  /** Any field but a constant might hold null, or a value that changed after the decision. */
  private Optional<Finding> field(Tree tree) {
    if (!(body.elementOf(tree) instanceof VariableElement field)
        || field.getKind() != ElementKind.FIELD
        || field.getConstantValue() != null) {
      return Optional.empty();
    }
    Element owner = Api.declaring(field);
    boolean isComponent =
        owner.getKind() == ElementKind.RECORD && !field.getModifiers().contains(Modifier.STATIC);
    String name = field.getSimpleName().toString();
    boolean isLength = name.equals("length") && Api.ownerOf(field).equals("Array");
    return isComponent || isLength || name.equals("this") || name.equals("super")
        ? Optional.empty()
        : Optional.of(
            Message.READS_STATE.with(
                name(), "uses the field `" + name + "`, which is no constant"));
  }

  private boolean isDowncast(TypeCastTree cast) {
    TypeMirror from = body.typeOf(cast.getExpression());
    TypeMirror to = body.typeOf(cast.getType());
    return from != null
        && to != null
        && !from.getKind().isPrimitive()
        && !types.isAssignable(from, to);
  }

  /** Telling the cases of a sealed type apart is a branch like any other. */
  private boolean isSealed(ExpressionTree value) {
    TypeMirror type = body.typeOf(value);
    return type != null
        && type.getKind() == TypeKind.DECLARED
        && Api.classOf(type).getModifiers().contains(Modifier.SEALED);
  }

  private Optional<Finding> division(Tree quotient, ExpressionTree divisor) {
    Object constant = divisor instanceof LiteralTree literal ? literal.getValue() : null;
    if (body.elementOf(divisor) instanceof VariableElement variable) {
      constant = variable.getConstantValue();
    }
    boolean nonZero = constant instanceof Number number && number.longValue() != 0;
    boolean floating = quotient instanceof BinaryTree ? isFloating(quotient) : isFloating(divisor);
    return refusesIf(!nonZero && !floating, "divides by what may be zero");
  }

  private boolean isFloating(Tree value) {
    TypeMirror type = body.typeOf(value);
    return type != null && (type.getKind() == TypeKind.DOUBLE || type.getKind() == TypeKind.FLOAT);
  }

  private Optional<Finding> concatenation(ExpressionTree operand) {
    TypeMirror type = body.typeOf(operand);
    boolean isPlain =
        type == null
            || type.getKind().isPrimitive()
            || type.getKind() == TypeKind.ERROR
            || Api.nameOf(type).matches("java\\.lang\\.(String|Integer|Long|Double|Boolean)");
    return isPlain ? Optional.empty() : unproved("calls toString() by joining strings");
  }

  private Optional<Finding> loop(ExpressionTree source) {
    TypeMirror type = body.typeOf(source);
    boolean isKnown =
        type == null
            || type.getKind() == TypeKind.ARRAY
            || type.getKind() == TypeKind.ERROR
            || ITERABLES.contains(Api.nameOf(type));
    return isKnown ? Optional.empty() : unproved("runs an iterator of unknown origin");
  }

  /** A stream throws when it is used twice, which takes a variable. */
  private Optional<Finding> variable(Tree declaration) {
    Element variable = body.elementOf(declaration);
    return variable != null && Api.is(types.erasure(variable.asType()), Api.STREAM)
        ? unproved("keeps a stream in a variable")
        : raw(declaration);
  }

  /** A parameter is declared outside the body, so it is judged where it is used. */
  private Optional<Finding> parameter(Tree use) {
    return body.method().getParameters().contains(body.elementOf(use))
        ? variable(use)
        : Optional.empty();
  }

  /** What comes out of a raw list is downcast, with no cast in sight. */
  private Optional<Finding> raw(Tree value) {
    boolean isRaw =
        body.typeOf(value) instanceof DeclaredType type
            && type.getKind() == TypeKind.DECLARED
            && type.getTypeArguments().isEmpty()
            && !Api.classOf(type).getTypeParameters().isEmpty();
    return refusesIf(isRaw, "downcasts through a raw type");
  }

  private Optional<Finding> refusesIf(boolean condition, String how) {
    return condition ? refuses(how) : Optional.empty();
  }

  private Optional<Finding> refuses(String how) {
    return Optional.of(Message.REFUSES.with(name(), how));
  }

  private Optional<Finding> unproved(String what) {
    return Optional.of(Message.UNPROVED_CONSTRUCT.with(name(), what));
  }
}
