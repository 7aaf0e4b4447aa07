package dev.halley.processor.report;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;

/** Where a finding is shown. Unlike a {@link Place}, it outlives javac's work on its class. */
public sealed interface Spot {
  /** A tree of a file that is being compiled. */
  record InSource(Tree tree, CompilationUnitTree file) implements Spot {}

  /** A class that an earlier build compiled. */
  record InClassFile(String name) implements Spot {}

  static Spot of(TreePath path) {
    return new InSource(path.getLeaf(), path.getCompilationUnit());
  }
}
