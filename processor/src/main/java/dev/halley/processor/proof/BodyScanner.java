package dev.halley.processor.proof;

import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Reporter;
import java.util.Optional;

/** Applies rules to every tree of a body, and reports one finding for one mistake. */
abstract class BodyScanner extends TreeScanner<Void, Void> {
  final Body body;
  private final Reporter reporter;
  private int reported;

  BodyScanner(Body body, Reporter reporter) {
    this.body = body;
    this.reporter = reporter;
  }

  /** A fault of the tree as a whole. If there is one, its parts are not looked at. */
  abstract Optional<Finding> before(Tree tree);

  /** A fault that may only follow from one in its parts, and so is sought when they have none. */
  abstract Optional<Finding> after(Tree tree);

  /** Returns whether the body keeps the rules. */
  final boolean run() {
    scan(body.path().getLeaf(), null);
    return reported == 0;
  }

  @Override
  public final Void scan(Tree tree, Void unused) {
    if (tree == null || tree instanceof ModifiersTree) {
      return null;
    }
    int earlier = reported;
    Optional<Finding> finding = before(tree);
    if (finding.isEmpty()) {
      super.scan(tree, null);
      finding = reported == earlier ? after(tree) : Optional.empty();
    }
    if (finding.isPresent()) {
      reported++;
      reporter.add(finding.get(), new TreePath(body.path(), tree));
    }
    return null;
  }

  final CharSequence name() {
    return body.name();
  }
}
