package dev.halley.processor;

import com.sun.source.util.Trees;
import dev.halley.annotations.SqlType;
import dev.halley.processor.check.CastCheck;
import dev.halley.processor.check.ConstantCheck;
import dev.halley.processor.check.ContradictionCheck;
import dev.halley.processor.check.DispatchCheck;
import dev.halley.processor.check.KernelCheck;
import dev.halley.processor.check.KernelUse;
import dev.halley.processor.check.KeyCheck;
import dev.halley.processor.check.ReasonCheck;
import dev.halley.processor.check.ValueCheck;
import dev.halley.processor.check.WidthCheck;
import dev.halley.processor.facts.FactBase;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.Kind;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.proof.Prover;
import dev.halley.processor.read.Findings;
import dev.halley.processor.read.SerdeReader;
import dev.halley.processor.read.UnresolvedException;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Reporter;
import dev.halley.processor.table.DispatcherTable;
import dev.halley.processor.table.Manifest;
import dev.halley.processor.table.ManifestReader;
import dev.halley.processor.table.TableException;
import dev.halley.processor.write.Registered;
import dev.halley.processor.write.SerdeFiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;

/** Takes each round's serdes through reading, checking and writing. */
final class SerdeStep {
  private static final String OWN_SERDES = "dev.halley.serdes";

  private final ProcessingEnvironment environment;
  private final Reporter reporter;
  private final Output output;
  private final Prover prover;
  private final FactBase facts;
  private final EarlierSerdes earlier;
  private final Set<String> taken = new HashSet<>();
  private final List<Registered> registered = new ArrayList<>();
  private boolean isFirstRound = true;
  private final KeyCheck keys = new KeyCheck();
  private final List<String> registries = new ArrayList<>();

  /** By name, because javac makes new elements in every round. */
  private final List<String> deferred = new ArrayList<>();

  SerdeStep(
      ProcessingEnvironment environment,
      Reporter reporter,
      Output output,
      Prover prover,
      FactBase facts) {
    this.environment = environment;
    this.reporter = reporter;
    this.output = output;
    this.prover = prover;
    this.facts = facts;
    this.earlier = new EarlierSerdes(environment);
  }

  void process(Collection<TypeElement> found, boolean isLastRound) {
    List<TypeElement> elements = new ArrayList<>(found);
    if (isFirstRound) {
      elements.addAll(earlier.visible());
      isFirstRound = false;
    }
    elements.removeIf(element -> !taken.add(element.getQualifiedName().toString()));
    deferred.forEach(name -> elements.add(environment.getElementUtils().getTypeElement(name)));
    deferred.clear();
    List<SerdeModel> serdes = new ArrayList<>();
    elements.forEach(element -> read(element, isLastRound).ifPresent(serdes::add));
    if (!serdes.isEmpty()) {
      try {
        checkAndWrite(serdes);
      } catch (TableException e) {
        report(Message.BAD_TABLE.with(e.path(), e.predicate()), serdes.get(0).element());
      }
    }
    // With nothing new to register, the registry of the hidden serdes is still right.
    if (isLastRound
        && (!registries.isEmpty()
            || (earlier.exist() && taken.isEmpty() && earlier.hidden().isEmpty()))) {
      output.resource(
          "META-INF/services/" + Api.REGISTRY,
          registries.stream().map(name -> name + "\n").collect(Collectors.joining()));
    }
    if (isLastRound) {
      earlier.remember(taken, registered, output);
    }
  }

  private Optional<SerdeModel> read(TypeElement element, boolean isLastRound) {
    Findings findings = new Findings();
    try {
      Optional<SerdeModel> serde =
          SerdeReader.read(
              element, findings, environment.getElementUtils(), environment.getTypeUtils(), facts);
      findings.all().forEach(finding -> reporter.add(finding, element));
      return serde;
    } catch (UnresolvedException e) {
      if (!isLastRound) {
        deferred.add(element.getQualifiedName().toString());
      } else if (Trees.instance(environment).getTree(e.element()) == null) {
        // Javac reports what is unresolved in a source file, but not in a class file.
        report(Message.UNREADABLE.with(element.getSimpleName(), e.element()), element);
      }
      return Optional.empty();
    }
  }

  private void checkAndWrite(List<SerdeModel> serdes) throws TableException {
    List<String> called =
        serdes.stream()
            .flatMap(serde -> KernelUse.callsOf(serde).stream())
            .map(KernelUse::kernel)
            .toList();
    Manifest own = ManifestReader.load(environment.getFiler());
    Manifest manifest = ManifestReader.withLibraries(own, called, environment.getElementUtils());
    Set<SqlType> dispatchable =
        serdes.stream().anyMatch(serde -> serde.kind() == Kind.EXPRESSION)
            ? DispatcherTable.load(environment.getFiler()).types()
            : Set.of();
    WidthCheck width = new WidthCheck();
    SerdeFiles files = new SerdeFiles(output::wrote);
    for (SerdeModel serde : serdes) {
      KernelCheck kernels = new KernelCheck(serde, manifest, dispatchable);
      List<Finding.Located> findings = check(serde, kernels, manifest, dispatchable);

      findings.forEach(finding -> reporter.add(finding, serde.element()));
      width.add(serde, kernels, !findings.isEmpty());
      if (findings.isEmpty()) {
        prover.admit(serde, manifest);
        files.add(serde, kernels.rows());
      }
    }
    width
        .check(isBesideHalleysOwn(serdes) ? manifest.without(own) : manifest)
        .forEach(finding -> reporter.add(finding, serdes.get(0).element()));
    if (!files.isEmpty()) {
      files.sources().forEach(output::source);
      List<Registered> entries = files.entries();
      registered.addAll(entries);
      if (registries.isEmpty()) {
        entries.addAll(earlier.hidden());
      }
      registries.add(output.source(files.registry(entries, manifest.fingerprint())));
    }
  }

  /** Halley's own serdes account for all that its kernels take, so another may take less. */
  private boolean isBesideHalleysOwn(List<SerdeModel> serdes) {
    return serdes.stream()
            .noneMatch(
                serde -> serde.element().getQualifiedName().toString().startsWith(OWN_SERDES + "."))
        && environment.getElementUtils().getPackageElement(OWN_SERDES) != null;
  }

  private List<Finding.Located> check(
      SerdeModel serde, KernelCheck kernels, Manifest manifest, Set<SqlType> dispatchable) {
    List<Finding.Located> findings = new ArrayList<>(ValueCheck.check(serde));
    findings.addAll(CastCheck.check(serde));
    if (findings.isEmpty()) {
      findings.addAll(ConstantCheck.check(serde, manifest));
    }
    // A wrong value or cast would show up again as a missing row.
    if (findings.isEmpty()) {
      findings.addAll(kernels.findings());
    }
    if (findings.isEmpty()) {
      findings.addAll(ContradictionCheck.checkCarried(serde));
    }
    findings.addAll(ContradictionCheck.check(serde));
    if (findings.isEmpty()) {
      findings.addAll(ReasonCheck.check(serde, manifest));
    }
    findings.addAll(DispatchCheck.check(serde, dispatchable));
    findings.addAll(keys.claim(serde));
    return findings;
  }

  private void report(Finding finding, TypeElement serde) {
    reporter.add(finding.at(Place.of(serde)), serde);
  }
}
