package dev.halley.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import dev.halley.processor.proof.Provenance;
import dev.halley.processor.proof.Prover;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Reporter;
import java.util.Set;
import java.util.function.Consumer;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Proves serdes and writes their code. Declarations are read and checked in javac's processing
 * rounds. Method bodies have no types yet at that point, so they are proved as javac analyses them.
 */
@AutoService(Processor.class)
@SupportedAnnotationTypes("*")
public final class HalleyProcessor extends AbstractProcessor {
  private Consumer<RoundEnvironment> rounds = round -> {};

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    JavacTask task;
    try {
      task = JavacTask.instance(environment);
    } catch (IllegalArgumentException | LinkageError e) {
      String text = Message.NO_TREE_API.with().text();
      environment.getMessager().printMessage(Diagnostic.Kind.ERROR, text);
      return;
    }
    rounds = new Rounds(environment, task);
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    rounds.accept(round);
    return false;
  }

  /** A class apart, so that a compiler without the Tree API never has to load it. */
  private static final class Rounds implements Consumer<RoundEnvironment> {
    private final Reporter reporter;
    private final Output output;
    private final Provenance provenance;
    private final CodecStep codecs;
    private final SerdeStep serdes;

    Rounds(ProcessingEnvironment environment, JavacTask task) {
      reporter = new Reporter(Trees.instance(environment));
      output = new Output(environment);
      provenance = new Provenance(environment);
      Prover prover = new Prover(environment, provenance, reporter);
      codecs = new CodecStep(environment.getElementUtils(), reporter, output);
      serdes = new SerdeStep(environment, reporter, output, prover);
      task.addTaskListener(prover);
    }

    @Override
    public void accept(RoundEnvironment round) {
      Survey survey = new Survey(provenance, reporter);
      for (TypeElement type : ElementFilter.typesIn(round.getRootElements())) {
        if (!output.wrote(type.getQualifiedName().toString())) {
          survey.visit(type);
        }
      }
      codecs.process(survey.codecs());
      serdes.process(survey.serdes(), round.processingOver());
      if (round.processingOver()) {
        provenance.receipts().forEach(path -> output.resource(path, ""));
      }
    }
  }
}
