package dev.halley.processor.proof;

import dev.halley.processor.facts.FactBase;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.read.NodeMethodReader;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Spot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** A method that looks like an extractor or a predicate is one, or has a caller. */
final class AnnotationProof implements SerdeProof {
  private record Suspect(String id, String name, Spot spot) {}

  private final List<Suspect> suspects = new ArrayList<>();
  private final Set<String> files;

  /**
   * {@code files} are the top-level classes that may hold a caller, besides those being compiled.
   */
  AnnotationProof(
      SerdeModel serde,
      ProcessingEnvironment javac,
      FactBase facts,
      Set<String> files,
      Function<Place, Spot> spots) {
    this.files = files;
    for (TypeElement type : serde.classes()) {
      for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
        boolean isForOthers =
            !type.equals(serde.element())
                && !Collections.disjoint(
                    method.getModifiers(), Set.of(Modifier.PUBLIC, Modifier.PROTECTED));
        if (!isForOthers
            && takesNode(method, serde, javac.getTypeUtils())
            && NodeMethodReader.rolesOf(method).isEmpty()
            && facts.isInSource(method)
            && !overrides(method, type, javac.getElementUtils())) {
          suspects.add(
              new Suspect(
                  MethodIds.of(method),
                  method.getSimpleName().toString(),
                  spots.apply(Place.of(method))));
        }
      }
    }
  }

  @Override
  public List<Fault> check(Evidence evidence) {
    FactBase base = evidence.facts();
    return suspects.stream()
        .filter(
            suspect ->
                Stream.concat(
                        base.analysed().stream(),
                        files.stream().flatMap(file -> base.ofFile(file).stream()))
                    .noneMatch(facts -> facts.mentioned().contains(suspect.id())))
        .map(suspect -> new Fault(Message.LOST_ANNOTATION.with(suspect.name()), suspect.spot()))
        .toList();
  }

  private static boolean takesNode(ExecutableElement method, SerdeModel serde, Types types) {
    List<? extends VariableElement> parameters = method.getParameters();
    return (parameters.size() == 1
            || (parameters.size() == 2 && Api.is(parameters.get(1).asType(), Api.SETTINGS)))
        && Api.mayBeNode(parameters.get(0).asType())
        && serde.nodeClasses().stream()
            .anyMatch(
                node ->
                    types.isSubtype(
                        types.erasure(node.asType()), types.erasure(parameters.get(0).asType())));
  }

  private static boolean overrides(ExecutableElement method, TypeElement type, Elements elements) {
    if (method.getModifiers().contains(Modifier.STATIC)
        || type.getSuperclass().getKind() != TypeKind.DECLARED) {
      return false;
    }
    TypeElement parent = Api.classOf(type.getSuperclass());
    return ElementFilter.methodsIn(parent.getEnclosedElements()).stream()
            .anyMatch(inherited -> elements.overrides(method, inherited, Api.declaring(method)))
        || overrides(method, parent, elements);
  }
}
