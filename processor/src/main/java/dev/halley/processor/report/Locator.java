package dev.halley.processor.report;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/**
 * Finds the source of a place. Javac's own search cannot see into a repeated annotation, because
 * the container that holds it was never written.
 */
record Locator(Trees trees, Place place) {
  /** Empty when the place is in a class file. */
  Optional<TreePath> find() {
    TreePath declaration = trees.getPath(place.element());
    if (declaration == null) {
      return Optional.empty();
    }
    return place.element().getAnnotationMirrors().stream()
        .flatMap(annotation -> inDeclaration(declaration, annotation))
        .findFirst()
        .map(tree -> new TreePath(declaration, tree))
        .or(() -> Optional.of(declaration));
  }

  private Stream<Tree> inDeclaration(TreePath declaration, AnnotationMirror annotation) {
    Element type = annotation.getAnnotationType().asElement();
    List<? extends AnnotationTree> written = written(declaration, type);
    if (!written.isEmpty()) {
      return inAnnotation(annotation, written.get(0));
    }
    List<? extends AnnotationTree> repeats =
        written(declaration, Objects.requireNonNull(type.getEnclosingElement()));
    return annotation.getElementValues().values().stream()
        .flatMap(
            value ->
                value.getValue() instanceof List<?> all ? inItems(all, repeats) : Stream.empty());
  }

  private Stream<Tree> inAnnotation(AnnotationMirror annotation, AnnotationTree tree) {
    if (annotation.equals(place.annotation()) && place.value() == null) {
      return Stream.of(tree);
    }
    return annotation.getElementValues().entrySet().stream()
        .flatMap(attribute -> inAttribute(attribute, tree));
  }

  private Stream<Tree> inAttribute(
      Map.Entry<? extends ExecutableElement, ? extends AnnotationValue> attribute,
      AnnotationTree annotation) {
    String name = attribute.getKey().getSimpleName().toString();
    for (ExpressionTree argument : annotation.getArguments()) {
      if (!(argument instanceof AssignmentTree named)) {
        return inValue(attribute.getValue(), argument);
      }
      if (named.getVariable().toString().equals(name)) {
        return inValue(attribute.getValue(), named.getExpression());
      }
    }
    return Stream.empty();
  }

  private Stream<Tree> inValue(AnnotationValue value, ExpressionTree tree) {
    if (value.equals(place.value())) {
      return Stream.of(tree);
    }
    if (value.getValue() instanceof List<?> items) {
      return inItems(
          items, tree instanceof NewArrayTree array ? array.getInitializers() : List.of(tree));
    }
    return value.getValue() instanceof AnnotationMirror nested
            && tree instanceof AnnotationTree written
        ? inAnnotation(nested, written)
        : Stream.empty();
  }

  private Stream<Tree> inItems(List<?> items, List<? extends ExpressionTree> written) {
    return IntStream.range(0, Math.min(items.size(), written.size()))
        .boxed()
        .flatMap(i -> inValue((AnnotationValue) items.get(i), written.get(i)));
  }

  private List<? extends AnnotationTree> written(TreePath declaration, Element type) {
    List<? extends AnnotationTree> all = List.of();
    if (declaration.getLeaf() instanceof ClassTree tree) {
      all = tree.getModifiers().getAnnotations();
    } else if (declaration.getLeaf() instanceof MethodTree tree) {
      all = tree.getModifiers().getAnnotations();
    }
    return all.stream()
        .filter(
            each ->
                type.equals(trees.getElement(new TreePath(declaration, each.getAnnotationType()))))
        .toList();
  }
}
