package dev.halley.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import dev.halley.annotations.Serde;
import dev.halley.processor.facts.FactBase;
import dev.halley.processor.proof.Prover;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Reporter;
import java.util.Set;
import java.util.function.Consumer;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Proves serdes and writes their code. Declarations are read and checked in javac's processing
 * rounds. Method bodies have no types yet at that point, so they are proved as javac analyses them.
 */
@AutoService(Processor.class)
public final class HalleyProcessor extends AbstractProcessor {
  private Consumer<RoundEnvironment> rounds = round -> {};

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  /**
   * A class without annotations may still be a serde's base class. Gradle recompiles what depends
   * on such a class by itself, and would give up its partial builds over an {@code @Override}.
   */
  @Override
  public Set<String> getSupportedAnnotationTypes() {
    boolean isGradle =
        isInitialized() && processingEnv.getClass().getName().startsWith("org.gradle.");
    return Set.of(isGradle ? Serde.class.getPackageName() + ".*" : "*");
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    JavacEnvironment.behind(environment)
        .ifPresentOrElse(
            javac -> rounds = new Rounds(environment, javac),
            () ->
                environment
                    .getMessager()
                    .printMessage(Diagnostic.Kind.ERROR, Message.NO_TREE_API.with().text()));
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
    private final FactBase facts;
    private final CodecStep codecs;
    private final SerdeStep serdes;

    Rounds(ProcessingEnvironment environment, ProcessingEnvironment javac) {
      reporter = new Reporter(javac);
      output = new Output(environment);
      facts = new FactBase(javac);
      Prover prover = new Prover(javac, facts, reporter, output::wrote);
      codecs = new CodecStep(environment.getElementUtils(), reporter, output);
      serdes = new SerdeStep(javac, reporter, output, prover, facts);
      JavacTask.instance(javac).addTaskListener(prover);
    }

    @Override
    public void accept(RoundEnvironment round) {
      Survey survey = new Survey(facts, reporter);
      for (TypeElement type : ElementFilter.typesIn(round.getRootElements())) {
        if (!output.wrote(type.getQualifiedName().toString())) {
          survey.visit(type);
        }
      }
      codecs.process(survey.codecs());
      serdes.process(survey.serdes(), round.processingOver());
    }
  }
}
