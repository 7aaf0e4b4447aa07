package dev.halley.processor.read;

import dev.halley.processor.model.Api;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Finds a serde's {@code convert}, and the source of each of its parameters. */
final class ConvertReader {
  private final Reading reading;
  private final Findings findings;
  private final Map<String, NodeMethod> extractors = new LinkedHashMap<>();

  ConvertReader(Reading reading, List<NodeMethod> methods) {
    this.reading = reading;
    this.findings = reading.findings();
    methods.stream()
        .filter(method -> method.isExtractor() || method.role() == NodeMethod.Role.MODE)
        .forEach(method -> extractors.put(method.name(), method));
  }

  /** The {@code convert} of the class closest to the serde that has one. */
  static List<ExecutableElement> candidates(Hierarchy hierarchy) {
    List<ExecutableElement> all =
        hierarchy.methods().stream()
            .filter(method -> method.getSimpleName().contentEquals("convert"))
            .toList();
    return all.stream()
        .filter(each -> each.getEnclosingElement() == all.get(all.size() - 1).getEnclosingElement())
        .toList();
  }

  Convert read(List<ExecutableElement> candidates) {
    ExecutableElement method = candidates.get(0);
    reading.resolve(method);
    if (candidates.size() > 1) {
      findings.add(
          candidates.get(1), Message.SEVERAL_CONVERTS, reading.hierarchy().serde().getSimpleName());
    }
    String wireForm = reading.hierarchy().kind().wireForm();
    fault(method, wireForm)
        .ifPresent(
            fault ->
                findings.add(
                    method,
                    Message.CONVERT_SHAPE,
                    fault,
                    wireForm.substring(Api.PACKAGE.length() + 1)));
    Optional<List<String>> names = reading.facts().parameterNames(method);
    if (names.isEmpty()) {
      findings.add(
          reading.hierarchy().serde(),
          Message.INHERITED_UNPROVED,
          Api.declaring(method).getSimpleName());
    }
    return new Convert(method, names.map(found -> bind(method, found)).orElse(List.of()));
  }

  private Optional<String> fault(ExecutableElement method, String wireForm) {
    if (!Api.is(method.getReturnType(), wireForm)) {
      return Optional.of("returns " + Words.type(method.getReturnType()));
    }
    return method.getModifiers().contains(Modifier.ABSTRACT)
        ? Optional.of("is abstract")
        : reading.whyNotCallable(method);
  }

  private List<Convert.Binding> bind(ExecutableElement method, List<String> names) {
    Types types = reading.types();
    DeclaredType serde = (DeclaredType) reading.hierarchy().serde().asType();
    List<? extends TypeMirror> parameterTypes =
        ((ExecutableType) types.asMemberOf(serde, method)).getParameterTypes();
    long singles =
        IntStream.range(0, names.size())
            .filter(
                i ->
                    !extractors.containsKey(names.get(i))
                        && Api.is(parameterTypes.get(i), Api.EXPR))
            .count();
    boolean isFunction = reading.hierarchy().kind().isFunction();

    List<Convert.Binding> bindings = new ArrayList<>();
    int taken = 0;
    boolean afterRest = false;
    for (int i = 0; i < parameterTypes.size(); i++) {
      VariableElement parameter = method.getParameters().get(i);
      TypeMirror type = parameterTypes.get(i);
      NodeMethod extractor = extractors.get(names.get(i));
      if (extractor != null) {
        if (!types.isAssignable(extractor.value(), type)) {
          findings.add(
              parameter,
              Message.PARAMETER_TYPE,
              names.get(i),
              Words.type(type),
              Words.type(extractor.value()));
        }
        bindings.add(new Convert.Extracted(extractor));
      } else if (isFunction && Api.is(type, Api.EXPR)) {
        bindings.add(new Convert.Argument(afterRest ? taken - (int) singles : taken));
        taken++;
      } else if (isFunction && Api.isExprList(type) && !afterRest) {
        bindings.add(new Convert.Rest(taken, (int) singles - taken));
        afterRest = true;
      } else {
        unbound(parameter, names.get(i), type);
      }
    }
    return bindings;
  }

  private void unbound(VariableElement parameter, String name, TypeMirror type) {
    if (Api.isUndecided(type)) {
      findings.add(parameter, Message.NODE_IN_CONVERT, name, Words.type(type));
      return;
    }
    String suggestion =
        Words.didYouMean(name, extractors.keySet()).map(text -> "; or " + text).orElse("");
    findings.add(parameter, Message.UNBOUND_PARAMETER, name, suggestion);
  }
}
