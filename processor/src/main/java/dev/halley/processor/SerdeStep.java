package dev.halley.processor;

import com.sun.source.util.Trees;
import dev.halley.annotations.SqlType;
import dev.halley.processor.check.CastCheck;
import dev.halley.processor.check.ContradictionCheck;
import dev.halley.processor.check.DispatchCheck;
import dev.halley.processor.check.KernelCheck;
import dev.halley.processor.check.KeyCheck;
import dev.halley.processor.check.ValueCheck;
import dev.halley.processor.check.WidthCheck;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.Convert;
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
import dev.halley.processor.write.SerdeFiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;

/** Takes each round's serdes through reading, checking and writing. */
final class SerdeStep {
  private final ProcessingEnvironment environment;
  private final Reporter reporter;
  private final Output output;
  private final Prover prover;
  private final KeyCheck keys = new KeyCheck();
  private final List<String> registries = new ArrayList<>();

  /** By name, because javac makes new elements in every round. */
  private final List<String> deferred = new ArrayList<>();

  SerdeStep(ProcessingEnvironment environment, Reporter reporter, Output output, Prover prover) {
    this.environment = environment;
    this.reporter = reporter;
    this.output = output;
    this.prover = prover;
  }

  void process(Collection<TypeElement> found, boolean isLastRound) {
    List<TypeElement> elements = new ArrayList<>(found);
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
    if (isLastRound && !registries.isEmpty()) {
      output.resource("META-INF/services/" + Api.REGISTRY, String.join("\n", registries) + "\n");
    }
  }

  private Optional<SerdeModel> read(TypeElement element, boolean isLastRound) {
    Findings findings = new Findings();
    try {
      Optional<SerdeModel> serde =
          SerdeReader.read(
              element, findings, environment.getElementUtils(), environment.getTypeUtils());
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
    Manifest manifest = ManifestReader.load(environment.getFiler());
    Set<SqlType> dispatchable =
        serdes.stream().anyMatch(serde -> serde.kind() == Kind.EXPRESSION)
            ? DispatcherTable.load(environment.getFiler()).types()
            : Set.of();
    WidthCheck width = new WidthCheck();
    SerdeFiles files = new SerdeFiles(output::wrote);
    for (SerdeModel serde : serdes) {
      KernelCheck kernels = new KernelCheck(serde, manifest, dispatchable);
      List<Finding.Located> findings = check(serde, kernels, dispatchable);
      Convert convert = serde.convert();
      if (findings.isEmpty() && convert != null) {
        findings.addAll(prover.admit(serde, convert, manifest));
      }
      findings.forEach(finding -> reporter.add(finding, serde.element()));
      width.add(serde, kernels, !findings.isEmpty());
      if (findings.isEmpty()) {
        files.add(serde, kernels.rows());
      }
    }
    width.check(manifest).forEach(finding -> reporter.add(finding, serdes.get(0).element()));
    if (!files.isEmpty()) {
      files.sources().forEach(output::source);
      registries.add(output.source(files.registry(manifest.fingerprint())));
    }
  }

  private List<Finding.Located> check(
      SerdeModel serde, KernelCheck kernels, Set<SqlType> dispatchable) {
    List<Finding.Located> findings = new ArrayList<>(ValueCheck.check(serde));
    findings.addAll(CastCheck.check(serde));
    // A wrong value or cast would show up again as a missing row.
    if (findings.isEmpty()) {
      findings.addAll(kernels.findings());
    }
    if (findings.isEmpty()) {
      findings.addAll(ContradictionCheck.checkCarried(serde));
    }
    findings.addAll(ContradictionCheck.check(serde));
    findings.addAll(DispatchCheck.check(serde, dispatchable));
    findings.addAll(keys.claim(serde));
    return findings;
  }

  private void report(Finding finding, TypeElement serde) {
    reporter.add(finding.at(Place.of(serde)), serde);
  }
}
