package dev.halley.processor.report;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.tools.Diagnostic;

/**
 * Holds findings until javac starts on method bodies, and prints each once.
 *
 * <p>An error raised during processing would end the compilation before any {@code convert} is
 * proved, so one compile would not show every broken serde. One raised at the very end would leave
 * the class files behind, and the next build would find nothing to do.
 */
public final class Reporter {
  private record Entry(Finding finding, Spot spot) {}

  private final Trees trees;
  private final Messager messager;
  private final Map<Element, Optional<TreePath>> files = new HashMap<>();
  private final List<Entry> pending = new ArrayList<>();
  private final Set<Entry> seen = new HashSet<>();

  public Reporter(ProcessingEnvironment javac) {
    this.trees = Trees.instance(javac);
    this.messager = javac.getMessager();
  }

  /** The source of a place, or that of {@code subject} if the place is in a class file. */
  public Spot spot(Place place, Element subject) {
    Optional<TreePath> file =
        files.computeIfAbsent(
            topLevel(place.element()), top -> Optional.ofNullable(trees.getPath(top)));
    // A path costs a search of the whole file, which only an annotation needs.
    Tree tree =
        place.annotation() == null
            ? trees.getTree(place.element())
            : new Locator(trees, place).find().map(TreePath::getLeaf).orElse(null);
    if (file.isPresent() && tree != null) {
      return new Spot.InSource(tree, file.get().getCompilationUnit());
    }
    return place.element().equals(subject)
        ? new Spot.InClassFile(subject.toString())
        : spot(Place.of(subject), subject);
  }

  public void add(Finding.Located located, Element subject) {
    add(located.finding(), spot(located.place(), subject));
  }

  public void add(Finding finding, TreePath path) {
    add(finding, Spot.of(path));
  }

  public void add(Finding finding, Spot spot) {
    Entry entry = new Entry(finding, spot);
    if (seen.add(entry)) {
      pending.add(entry);
    }
  }

  public void flush() {
    for (Entry entry : pending) {
      boolean isError = entry.finding().message().code().isError();
      Diagnostic.Kind kind = isError ? Diagnostic.Kind.ERROR : Diagnostic.Kind.WARNING;
      if (entry.spot() instanceof Spot.InSource source) {
        trees.printMessage(kind, entry.finding().text(), source.tree(), source.file());
      } else if (entry.spot() instanceof Spot.InClassFile compiled) {
        messager.printMessage(
            kind,
            entry
                .finding()
                .note("this is in " + compiled.name() + ", which was compiled earlier")
                .text());
      }
    }
    pending.clear();
  }

  private static Element topLevel(Element element) {
    Element outer = Objects.requireNonNull(element.getEnclosingElement());
    return outer.getKind() == ElementKind.PACKAGE ? element : topLevel(outer);
  }
}
