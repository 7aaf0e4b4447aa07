package dev.halley.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import dev.halley.annotations.Dispatches;
import dev.halley.annotations.Serde;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Reporter;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Proves serdes and writes their code. Declarations are read and checked in javac's processing
 * rounds. Method bodies have no types yet at that point, so they are proved as javac analyses them.
 */
@AutoService(Processor.class)
@SupportedAnnotationTypes("*")
public final class HalleyProcessor extends AbstractProcessor {
  private @Nullable CodecStep codecs;
  private @Nullable SerdeStep serdes;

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
      environment
          .getMessager()
          .printMessage(Diagnostic.Kind.ERROR, Message.NO_TREE_API.with().text());
      return;
    }
    Reporter reporter = new Reporter(Trees.instance(environment));
    Output output = new Output(environment);
    codecs = new CodecStep(environment.getElementUtils(), reporter, output);
    serdes = new SerdeStep(environment, reporter, output);
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.ANALYZE
                || event.getKind() == TaskEvent.Kind.COMPILATION) {
              reporter.flush();
            }
          }
        });
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (codecs != null && serdes != null) {
      codecs.process(round.getElementsAnnotatedWith(Dispatches.class));
      serdes.process(
          ElementFilter.typesIn(round.getElementsAnnotatedWith(Serde.class)),
          round.processingOver());
    }
    return false;
  }
}
