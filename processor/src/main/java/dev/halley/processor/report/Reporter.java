package dev.halley.processor.report;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/**
 * Holds findings until javac starts on method bodies, and prints each once.
 *
 * <p>An error raised during processing would end the compilation before any {@code convert} is
 * proved, so one compile would not show every broken serde. One raised at the very end would leave
 * the class files behind, and the next build would find nothing to do.
 */
public final class Reporter {
  private record Entry(Finding finding, Tree tree, CompilationUnitTree file) {}

  private final Trees trees;
  private final List<Entry> pending = new ArrayList<>();
  private final Set<Entry> seen = new HashSet<>();

  public Reporter(Trees trees) {
    this.trees = trees;
  }

  /** Reports at the finding's place, or at {@code subject} if that place is in a class file. */
  public void add(Finding.Located located, Element subject) {
    TreePath path =
        new Locator(trees, located.place()).find().orElseGet(() -> trees.getPath(subject));
    add(located.finding(), path);
  }

  public void add(Finding finding, TreePath path) {
    Entry entry = new Entry(finding, path.getLeaf(), path.getCompilationUnit());
    if (seen.add(entry)) {
      pending.add(entry);
    }
  }

  public void flush() {
    for (Entry entry : pending) {
      boolean isError = entry.finding().message().code().isError();
      Diagnostic.Kind kind = isError ? Diagnostic.Kind.ERROR : Diagnostic.Kind.WARNING;
      trees.printMessage(kind, entry.finding().text(), entry.tree(), entry.file());
    }
    pending.clear();
  }
}
