package dev.halley.processor.read;

import dev.halley.processor.facts.FactBase;
import dev.halley.processor.report.Words;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What the readers of one serde share. */
record Reading(
    Hierarchy hierarchy, Findings findings, Elements elements, Types types, FactBase facts) {

  String nodeName() {
    return Words.type(hierarchy.node());
  }

  void resolve(ExecutableElement method) {
    UnresolvedException.check(method.getReturnType(), method);
    method.getParameters().forEach(each -> UnresolvedException.check(each.asType(), method));
  }

  /** Why the generated subclass could not call a method. */
  Optional<String> whyNotCallable(ExecutableElement method) {
    Set<Modifier> modifiers = method.getModifiers();
    if (modifiers.contains(Modifier.PRIVATE)) {
      return Optional.of("is private");
    }
    if (!modifiers.contains(Modifier.PUBLIC)
        && !modifiers.contains(Modifier.PROTECTED)
        && !elements.getPackageOf(method).equals(elements.getPackageOf(hierarchy.serde()))) {
      return Optional.of("is not visible from the serde's package");
    }
    if (!method.getTypeParameters().isEmpty()) {
      return Optional.of("is generic");
    }
    return method.getThrownTypes().isEmpty()
        ? Optional.empty()
        : Optional.of("declares exceptions");
  }
}
