package dev.halley.processor.proof;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The analysed body of a method, with what is known of its local variables. */
final class Body {
  private static final Set<Tree.Kind> BRANCHES =
      EnumSet.of(
          Tree.Kind.IF,
          Tree.Kind.CONDITIONAL_EXPRESSION,
          Tree.Kind.SWITCH,
          Tree.Kind.SWITCH_EXPRESSION,
          Tree.Kind.LAMBDA_EXPRESSION,
          Tree.Kind.FOR_LOOP,
          Tree.Kind.ENHANCED_FOR_LOOP,
          Tree.Kind.WHILE_LOOP);

  private final Trees trees;
  private final ExecutableElement method;
  private final TreePath path;
  private final Map<Element, ExpressionTree> initializers = new HashMap<>();
  private final Set<Element> reassigned = new HashSet<>();
  private final Set<Element> mentioned = new HashSet<>();
  private final Map<Element, ExpressionTree> patterns = new HashMap<>();
  private boolean branches;

  /** Reads the method at {@code declaration}, which must have a body. */
  Body(Trees trees, ExecutableElement method, TreePath declaration) {
    this.trees = trees;
    this.method = method;
    this.path = new TreePath(declaration, ((MethodTree) declaration.getLeaf()).getBody());
    new Locals().scan(path, null);
  }

  ExecutableElement method() {
    return method;
  }

  CharSequence name() {
    return method.getSimpleName();
  }

  TreePath path() {
    return path;
  }

  /** Whether some of its code may not run. */
  boolean branches() {
    return branches;
  }

  /** The position of a parameter that still holds its argument, or else -1. */
  int positionOf(@Nullable Element variable) {
    return variable == null || reassigned.contains(variable)
        ? -1
        : method.getParameters().indexOf(variable);
  }

  /** Looks through brackets, and through local variables that keep their first value. */
  ExpressionTree valueOf(ExpressionTree expression) {
    if (expression instanceof ParenthesizedTree brackets) {
      return valueOf(brackets.getExpression());
    }
    Element variable = expression instanceof IdentifierTree ? elementOf(expression) : null;
    ExpressionTree initializer = initializers.get(variable);
    return initializer == null || reassigned.contains(variable) ? expression : valueOf(initializer);
  }

  /** Whether no code uses a local variable. */
  boolean isUnused(VariableTree variable) {
    return !mentioned.contains(elementOf(variable));
  }

  /** Like {@link #valueOf}, and also looks through casts and patterns. */
  ExpressionTree objectOf(ExpressionTree expression) {
    ExpressionTree value = valueOf(expression);
    ExpressionTree inner =
        value instanceof TypeCastTree cast
            ? cast.getExpression()
            : value instanceof IdentifierTree ? patterns.get(elementOf(value)) : null;
    return inner == null ? value : objectOf(inner);
  }

  /** Null for a tree that names nothing. An analysed tree needs no true path to be looked up. */
  @Nullable Element elementOf(Tree tree) {
    return trees.getElement(new TreePath(path, tree));
  }

  /** Null for a tree that has no type, or that javac gave up on. */
  @Nullable TypeMirror typeOf(Tree tree) {
    return trees.getTypeMirror(new TreePath(path, tree));
  }

  private final class Locals extends TreePathScanner<Void, Void> {
    @Override
    public Void scan(Tree tree, Void unused) {
      branches |= tree != null && BRANCHES.contains(tree.getKind());
      return super.scan(tree, null);
    }

    @Override
    public Void visitVariable(VariableTree variable, Void unused) {
      super.visitVariable(variable, null);
      Element element = elementOf(variable);
      ExpressionTree initializer = variable.getInitializer();
      // In code that javac rejects, a variable may be its own initializer.
      if (element != null
          && initializer != null
          && !element.equals(elementOf(valueOf(initializer)))) {
        initializers.put(element, initializer);
      }
      return null;
    }

    @Override
    public Void visitIdentifier(IdentifierTree identifier, Void unused) {
      mentioned.add(elementOf(identifier));
      return null;
    }

    @Override
    public Void visitInstanceOf(InstanceOfTree test, Void unused) {
      if (test.getPattern() instanceof BindingPatternTree binding) {
        patterns.put(elementOf(binding.getVariable()), test.getExpression());
      }
      return super.visitInstanceOf(test, null);
    }

    @Override
    public Void visitAssignment(AssignmentTree assignment, Void unused) {
      reassigned.add(elementOf(assignment.getVariable()));
      return super.visitAssignment(assignment, null);
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree assignment, Void unused) {
      reassigned.add(elementOf(assignment.getVariable()));
      return super.visitCompoundAssignment(assignment, null);
    }
  }
}
