package dev.halley.processor;

import dev.halley.annotations.Calls;
import dev.halley.annotations.Dispatches;
import dev.halley.annotations.Reads;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Total;
import dev.halley.processor.facts.FactBase;
import dev.halley.processor.model.Api;
import dev.halley.processor.read.GeneratedMethods;
import dev.halley.processor.read.NodeMethodReader;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Reporter;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * One walk over a round's hand-written classes. It finds the serdes and codecs, and reports each
 * declaration that stands where nothing would ever read it.
 */
final class Survey {
  private static final String ANNOTATIONS = Serde.class.getPackageName() + ".";

  private final FactBase facts;
  private final Reporter reporter;
  private final List<TypeElement> serdes = new ArrayList<>();
  private final List<TypeElement> codecs = new ArrayList<>();

  Survey(FactBase facts, Reporter reporter) {
    this.facts = facts;
    this.reporter = reporter;
  }

  List<TypeElement> serdes() {
    return serdes;
  }

  List<TypeElement> codecs() {
    return codecs;
  }

  void visit(TypeElement type) {
    facts.await(type);
    // A class whose parent is yet to be generated gets the benefit of the doubt.
    boolean mayBeSerde = Api.isSerde(type) || Api.hasUnresolvedParent(type);
    for (AnnotationMirror annotation : type.getAnnotationMirrors()) {
      String name = Api.nameOf(annotation.getAnnotationType());
      if (name.equals(Serde.class.getName())) {
        serdes.add(type);
        mayBeSerde = true;
      } else if (name.equals(Dispatches.class.getName())) {
        codecs.add(type);
      }
    }
    if (!mayBeSerde) {
      reportStrays(type, List.of(Dispatches.class, Calls.class, Calls.List.class));
    }
    if (type.getInterfaces().stream().anyMatch(each -> Api.is(each, Api.REGISTRY))) {
      report(Message.HAND_KEPT_REGISTRY, Place.of(type), type.getSimpleName());
    }
    for (Element member : type.getEnclosedElements()) {
      if (member instanceof TypeElement nested) {
        visit(nested);
      } else if (member instanceof ExecutableElement method) {
        visit(method, mayBeSerde);
      }
    }
  }

  private void visit(ExecutableElement method, boolean inSerde) {
    if (inSerde && GeneratedMethods.includes(method)) {
      report(Message.HAND_WRITTEN, Place.of(method), method.getSimpleName().toString());
    }
    if (Api.has(method, Total.class) && NodeMethodReader.rolesOf(method).isEmpty()) {
      reportStrays(method, List.of(Total.class, Calls.class, Calls.List.class));
    } else if (!inSerde || NodeMethodReader.rolesOf(method).isEmpty()) {
      reportStrays(method, List.of(Total.class, Reads.class));
    }
  }

  private void reportStrays(Element element, List<Class<?>> allowed) {
    for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
      String name = Api.nameOf(annotation.getAnnotationType());
      if (name.startsWith(ANNOTATIONS)
          && allowed.stream().noneMatch(each -> name.equals(each.getCanonicalName()))) {
        String simpleName = name.substring(ANNOTATIONS.length()).replace(".List", "");
        report(Message.MISPLACED, new Place(element, annotation, null), simpleName);
      }
    }
  }

  private void report(Message message, Place place, Object argument) {
    reporter.add(message.with(argument).at(place), place.element());
  }
}
