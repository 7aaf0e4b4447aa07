package dev.halley.processor.proof;

import com.sun.source.tree.Tree;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.Values;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Reporter;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/** An extractor or predicate only looks: it builds nothing, and leaves the dispatcher alone. */
final class ExtractorProof extends BodyScanner {
  ExtractorProof(Body body, Reporter reporter) {
    super(body, reporter);
  }

  @Override
  Optional<Finding> before(Tree tree) {
    Element member =
        switch (tree.getKind()) {
          case METHOD_INVOCATION, MEMBER_REFERENCE, NEW_CLASS -> body.elementOf(tree);
          default -> null;
        };
    if (!(member instanceof ExecutableElement callee)) {
      return Optional.empty();
    }
    if (Callees.isDispatcher(callee)) {
      return finding("reaches the dispatcher through " + Callees.describe(callee));
    }
    // Going by what a call gives also catches a builder behind a helper.
    TypeMirror result = callee.getReturnType();
    return Values.holdsWireForm(result) || assembles(callee)
        ? finding("builds the wire form with " + Callees.describe(callee))
        : Optional.empty();
  }

  @Override
  Optional<Finding> after(Tree tree) {
    return Optional.empty();
  }

  private static boolean assembles(ExecutableElement callee) {
    return Api.ownerOf(callee).equals(Api.INPUT)
        && callee.getSimpleName().contentEquals("assemble");
  }

  private Optional<Finding> finding(String what) {
    return Optional.of(Message.EXTRACTOR_BUILDS.with(name(), what));
  }
}
