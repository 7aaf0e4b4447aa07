package dev.halley.processor;

import com.sun.source.util.Trees;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.read.Findings;
import dev.halley.processor.read.SerdeReader;
import dev.halley.processor.read.UnresolvedException;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Reporter;
import dev.halley.processor.table.Manifest;
import dev.halley.processor.table.ManifestReader;
import dev.halley.processor.table.TableException;
import dev.halley.processor.write.RegistryWriter;
import dev.halley.processor.write.SerdeWriter;
import dev.halley.processor.write.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Takes each round's serdes through reading, checking and writing. */
final class SerdeStep {
  private final ProcessingEnvironment environment;
  private final Reporter reporter;
  private final Output output;

  /** By name, because javac makes new elements in every round. */
  private final List<String> deferred = new ArrayList<>();

  private final List<String> registries = new ArrayList<>();

  SerdeStep(ProcessingEnvironment environment, Reporter reporter, Output output) {
    this.environment = environment;
    this.reporter = reporter;
    this.output = output;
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
        TypeElement first = serdes.get(0).element();
        reporter.add(
            Message.BAD_TABLE.with(e.path(), String.valueOf(e.getMessage())).at(Place.of(first)),
            first);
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
        reporter.add(
            Message.UNREADABLE.with(element.getSimpleName(), e.element()).at(Place.of(element)),
            element);
      }
      return Optional.empty();
    }
  }

  private void checkAndWrite(List<SerdeModel> serdes) throws TableException {
    Manifest manifest = ManifestReader.load(environment.getFiler());
    serdes.forEach(serde -> output.source(SerdeWriter.write(serde, List.of()), serde.element()));
    Source registry = RegistryWriter.write(serdes, manifest.fingerprint());
    output.source(registry, serdes.stream().map(SerdeModel::element).toArray(Element[]::new));
    registries.add(registry.className());
  }
}
