package dev.halley.processor.read;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Calls;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Incompatible;
import dev.halley.annotations.NoDispatch;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.processor.facts.FactBase;
import dev.halley.processor.model.DispatchChoice;
import dev.halley.processor.model.Kind;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.Restriction;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Reads a class with {@code @Serde} into a {@link SerdeModel}. */
public final class SerdeReader {
  private final Reading reading;
  private final Hierarchy hierarchy;
  private final Findings findings;
  private final Mirror serde;
  private final OverloadReader overloads;

  private SerdeReader(Reading reading, Mirror serde) {
    this.reading = reading;
    this.hierarchy = reading.hierarchy();
    this.findings = reading.findings();
    this.serde = serde;
    this.overloads = new OverloadReader(serde, findings);
  }

  /**
   * Returns a model only if there was nothing to add to {@code findings}, so that no check has to
   * cope with half of one.
   *
   * @throws UnresolvedException if the serde has to wait for a later round
   */
  public static Optional<SerdeModel> read(
      TypeElement element, Findings findings, Elements elements, Types types, FactBase facts) {
    Optional<Hierarchy> hierarchy = Hierarchy.of(element, types);
    if (hierarchy.isEmpty()) {
      findings.add(element, Message.NOT_A_SERDE, element.getSimpleName());
      return Optional.empty();
    }
    Reading reading = new Reading(hierarchy.get(), findings, elements, types, facts);
    Mirror serde = Mirror.first(element, Serde.class).orElseThrow();
    if (!serde.has("of")) {
      // Javac has reported the missing attribute.
      return Optional.empty();
    }
    SerdeModel model = new SerdeReader(reading, serde).read();
    return findings.all().isEmpty() ? Optional.of(model) : Optional.empty();
  }

  private SerdeModel read() {
    int before = findings.all().size();
    List<NodeMethod> methods = new NodeMethodReader(reading, serde.classes("of"), overloads).read();
    // A broken extractor would also show up as a parameter that nothing supplies.
    boolean canBind = findings.all().size() == before;
    List<ExecutableElement> converts = ConvertReader.candidates(hierarchy);
    List<Overload> accepted = readOverloads(!converts.isEmpty());
    ClassShape.check(reading, !accepted.isEmpty());
    if (canBind) {
      checkModes(methods);
    }
    return new SerdeModel(
        hierarchy.serde(),
        hierarchy.kind(),
        hierarchy.node(),
        KeyReader.read(serde, reading),
        serde.place("of"),
        accepted,
        hierarchy.all(Calls.class).stream().map(overloads::call).toList(),
        readRestrictions(methods),
        methods,
        converts.isEmpty() || !canBind ? null : new ConvertReader(reading, methods).read(converts),
        readDispatchChoice(),
        !findings.reason(serde, "narrowerBecause").isEmpty(),
        hierarchy.classes(),
        serde.classes("of"),
        hierarchy.all(Ignores.class).stream().map(this::ignored).toList());
  }

  private SerdeModel.Ignored ignored(Mirror ignores) {
    findings.reason(ignores, "reason");
    return new SerdeModel.Ignored(ignores.strings("field"), ignores.place("field"));
  }

  private List<Overload> readOverloads(boolean hasConvert) {
    List<Mirror> accepts = hierarchy.nearest(AcceptsTypes.class);
    boolean hasKernel = !serde.string("kernel").isEmpty();
    if (hierarchy.kind().isFunction()) {
      return accepts.isEmpty() && (hasKernel || hasConvert)
          ? List.of(overloads.nullary())
          : accepts.stream().map(overloads::function).toList();
    }
    if (hasKernel) {
      findings.add(serde.place("kernel"), Message.IDLE_ATTRIBUTE, "kernel", "on an operator");
    }
    if (hasConvert && accepts.isEmpty()) {
      findings.add(serde.place(), Message.NO_COLUMN_TYPES, hierarchy.serde().getSimpleName());
    }
    return accepts.stream().map(overloads::columns).toList();
  }

  private void checkModes(List<NodeMethod> methods) {
    boolean hasMode = methods.stream().anyMatch(method -> method.role() == NodeMethod.Role.MODE);
    if (!hasMode && !overloads.serdeModes().equals(Set.of(EvalMode.LEGACY))) {
      findings.add(serde.place("modes"), Message.NO_MODE_EXTRACTOR);
    }
  }

  private List<Restriction> readRestrictions(List<NodeMethod> methods) {
    List<Restriction> restrictions = new ArrayList<>();
    hierarchy.classes().forEach(each -> readRestrictions(each, "", restrictions));
    methods.forEach(method -> readRestrictions(method.element(), method.name(), restrictions));
    methods.forEach(this::checkNoDispatch);
    return restrictions;
  }

  private void checkNoDispatch(NodeMethod method) {
    for (Mirror declared : Mirror.all(method.element(), NoDispatch.class)) {
      findings.reason(declared, "reason");
      if (method.role() != NodeMethod.Role.PREDICATE || hierarchy.kind() != Kind.EXPRESSION) {
        findings.add(
            declared.place(),
            Message.IDLE_ATTRIBUTE,
            "@NoDispatch",
            "except on an expression serde or its predicate");
      }
    }
  }

  private void readRestrictions(Element owner, String method, List<Restriction> into) {
    Mirror.all(owner, Requires.class).forEach(each -> into.add(restriction(each, true, method)));
    Mirror.all(owner, Unsupported.class).forEach(each -> into.add(restriction(each, true, method)));
    Mirror.all(owner, Incompatible.class)
        .forEach(each -> into.add(restriction(each, false, method)));
  }

  private Restriction restriction(Mirror annotation, boolean refuses, String method) {
    String remedy = annotation.string("remedy");
    if (!remedy.isEmpty() && !remedy.matches("[^=\\s]+=.*")) {
      findings.add(annotation.place("remedy"), Message.BAD_REMEDY, remedy);
    }
    String advice = annotation.string("advice");
    if (!remedy.isEmpty() && !advice.isEmpty()) {
      findings.add(annotation.place("advice"), Message.TWO_REMEDIES);
    }
    return new Restriction(
        refuses,
        findings.reason(annotation, "reason"),
        annotation.types("types"),
        method,
        remedy,
        advice,
        annotation.place("types"),
        annotation.place("reason"),
        annotation.place("remedy"));
  }

  /** The class closest to the serde that makes a choice decides. */
  private DispatchChoice readDispatchChoice() {
    DispatchChoice choice = new DispatchChoice.Silent();
    for (TypeElement each : hierarchy.classes()) {
      Optional<Mirror> fallback = Mirror.first(each, CodegenDispatchFallback.class);
      Optional<Mirror> declined = Mirror.first(each, NoDispatch.class);
      if (fallback.isPresent() && declined.isPresent()) {
        findings.add(declined.get().place(), Message.BOTH_CHOICES);
      } else if (fallback.isPresent()) {
        choice =
            new DispatchChoice.Fallback(
                fallback.filter(found -> found.has("value")).map(found -> found.types("value")),
                fallback.get().place("value"));
      } else if (declined.isPresent()) {
        choice = new DispatchChoice.Declined(findings.reason(declined.get(), "reason"));
      }
    }
    return choice;
  }
}
