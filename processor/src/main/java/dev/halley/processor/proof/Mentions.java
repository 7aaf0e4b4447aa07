package dev.halley.processor.proof;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.halley.processor.facts.ClassFacts;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.model.Api;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/**
 * Collects the serdes' methods that a class uses, and the keys of settings that its methods name.
 */
final class Mentions extends TreeScanner<Void, Boolean> {
  private static final Pattern KEY = Pattern.compile("spark\\.[\\w.-]+");

  private final Trees trees;
  private final TreePath type;
  private final ClassFacts facts;

  private Mentions(Trees trees, TreePath type, ClassFacts facts) {
    this.trees = trees;
    this.type = type;
    this.facts = facts;
  }

  static void collect(Trees trees, TreePath type, ClassFacts into) {
    new Mentions(trees, type, into).scan(type.getLeaf(), false);
  }

  @Override
  public Void scan(Tree tree, Boolean inMethod) {
    if (tree == null || tree instanceof ModifiersTree) {
      return null;
    }
    Object constant = tree instanceof LiteralTree literal ? literal.getValue() : null;
    if (tree instanceof IdentifierTree
        || tree instanceof MemberSelectTree
        || tree instanceof MemberReferenceTree) {
      Element element = trees.getElement(new TreePath(type, tree));
      if (element instanceof ExecutableElement method && Api.isSerde(Api.declaring(method))) {
        facts.mentioned().add(MethodIds.of(method));
      } else if (element instanceof VariableElement variable) {
        constant = variable.getConstantValue();
      }
    }
    if (inMethod && constant instanceof String text && KEY.matcher(text).matches()) {
      facts.settings().add(text);
    }
    return super.scan(tree, inMethod || tree instanceof MethodTree);
  }
}
