package dev.halley.processor.proof;

import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.read.UnresolvedException;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Reporter;
import dev.halley.processor.report.Resources;
import dev.halley.processor.report.Spot;
import dev.halley.processor.table.KnownSettings;
import dev.halley.processor.table.Manifest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;

/** Applies each {@link SerdeProof} to each serde, once all bodies are known. */
final class SerdeProofs {
  private record Subject(List<String> methods, List<SerdeProof> proofs) {}

  private final ProcessingEnvironment javac;
  private final Evidence evidence;
  private final Reporter reporter;
  private final KnownSettings settings;
  private final List<Subject> waiting = new ArrayList<>();

  /** The top-level classes of all serdes, and of their base classes. */
  private final Set<String> files = new HashSet<>();

  SerdeProofs(ProcessingEnvironment javac, Evidence evidence, Reporter reporter) {
    this.javac = javac;
    this.evidence = evidence;
    this.reporter = reporter;
    this.settings = new KnownSettings(new Resources(javac));
  }

  void admit(SerdeModel serde, Manifest manifest) {
    Function<Place, Spot> spots = place -> reporter.spot(place, serde.element());
    serde.classes().forEach(evidence.facts()::await);
    serde.classes().forEach(each -> files.add(MethodIds.fileOf(each)));
    List<String> methods = new ArrayList<>();
    serde.methods().forEach(method -> methods.add(MethodIds.of(method.element())));
    List<SerdeProof> proofs = new ArrayList<>();
    Convert convert = serde.convert();
    if (convert != null) {
      methods.add(MethodIds.of(convert.element()));
      proofs.add(new CallProof(serde, convert, manifest, spots));
      proofs.add(new ValueUseProof(serde, convert, spots));
    }
    proofs.add(KernelUseProof.of(serde, spots));
    proofs.add(new AnnotationProof(serde, javac, evidence.facts(), files, spots));
    if (serde.isNative()) {
      proofs.add(new FieldProof(serde, javac.getTypeUtils(), spots));
    }
    proofs.add(new RemedyProof(serde, settings, spots));
    waiting.add(new Subject(methods, proofs));
  }

  /** Takes on a total method, which may declare kernels of its own. */
  void admitHelper(ExecutableElement method, Spot spot) {
    try {
      waiting.add(
          new Subject(List.of(MethodIds.of(method)), List.of(KernelUseProof.of(method, spot))));
    } catch (UnresolvedException e) {
      // The annotation names a kernel that does not exist, and javac has reported that.
    }
  }

  /** One mistake may break several rules, so only the first that a serde breaks is reported. */
  void prove() {
    for (Subject subject : waiting) {
      if (!evidence.isSpoilt(evidence.reach(subject.methods()))) {
        subject.proofs().stream()
            .map(proof -> proof.check(evidence))
            .filter(faults -> !faults.isEmpty())
            .findFirst()
            .ifPresent(
                faults -> faults.forEach(fault -> reporter.add(fault.finding(), fault.spot())));
      }
    }
    waiting.clear();
  }
}
