package dev.halley.processor.read;

import dev.halley.processor.report.Message;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Makes sure that the subclass of a serde will compile, so that no error lands in that file. */
final class ClassShape {
  private ClassShape() {}

  static void check(Reading reading, boolean isNative) {
    TypeElement serde = reading.hierarchy().serde();
    Findings findings = reading.findings();
    whyNotExtensible(serde)
        .ifPresent(why -> findings.add(serde, Message.NOT_EXTENSIBLE, serde.getSimpleName(), why));

    List<ExecutableElement> methods = reading.hierarchy().methods();
    for (ExecutableElement method : methods) {
      if (GeneratedMethods.includes(method)) {
        // Where the method is in a source file, the survey has made the very same finding.
        findings.add(method, Message.HAND_WRITTEN, method.getSimpleName().toString());
      } else if (method.getModifiers().contains(Modifier.ABSTRACT)
          && !method.getSimpleName().contentEquals("convert")
          && methods.stream()
              .noneMatch(each -> reading.elements().overrides(each, method, serde))) {
        findings.add(serde, Message.UNIMPLEMENTED, serde.getSimpleName(), method.getSimpleName());
      }
    }
    if (isNative
        && !reading.hierarchy().kind().isFunction()
        && methods.stream().noneMatch(each -> each.getSimpleName().contentEquals("createExec"))) {
      findings.add(serde, Message.UNIMPLEMENTED, serde.getSimpleName(), "createExec");
    }
  }

  private static Optional<String> whyNotExtensible(TypeElement serde) {
    Set<Modifier> modifiers = serde.getModifiers();
    if (!modifiers.contains(Modifier.ABSTRACT)) {
      return Optional.of("is not abstract");
    }
    if (modifiers.contains(Modifier.SEALED)) {
      return Optional.of("is sealed");
    }
    if (serde.getNestingKind() != NestingKind.TOP_LEVEL && !modifiers.contains(Modifier.STATIC)) {
      return Optional.of("is not static");
    }
    for (Element each = serde; each instanceof TypeElement; each = each.getEnclosingElement()) {
      if (each.getModifiers().contains(Modifier.PRIVATE)) {
        return Optional.of("is private");
      }
    }
    if (!serde.getTypeParameters().isEmpty()) {
      return Optional.of("is generic");
    }
    boolean constructible =
        ElementFilter.constructorsIn(serde.getEnclosedElements()).stream()
            .anyMatch(
                constructor ->
                    constructor.getParameters().isEmpty()
                        && constructor.getThrownTypes().isEmpty()
                        && !constructor.getModifiers().contains(Modifier.PRIVATE));
    return constructible ? Optional.empty() : Optional.of("has no plain constructor");
  }
}
