package dev.halley.processor;

import dev.halley.processor.report.Message;
import dev.halley.processor.write.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Creates the generated files, and fails the build if it cannot. */
final class Output {
  private final ProcessingEnvironment environment;
  private final Set<String> classes = new HashSet<>();

  Output(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  boolean wrote(String className) {
    return classes.contains(className);
  }

  void source(Source source) {
    Element[] origins = source.origins().toArray(Element[]::new);
    classes.add(source.className());
    try {
      write(environment.getFiler().createSourceFile(source.className(), origins), source.text());
    } catch (IOException e) {
      fail(source.className(), e);
    }
  }

  void resource(String path, String text) {
    try {
      write(environment.getFiler().createResource(StandardLocation.CLASS_OUTPUT, "", path), text);
    } catch (IOException e) {
      fail(path, e);
    }
  }

  private static void write(FileObject file, String text) throws IOException {
    try (OutputStream out = file.openOutputStream()) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
  }

  private void fail(String name, IOException cause) {
    String text = Message.CANNOT_WRITE.with(name, String.valueOf(cause.getMessage())).text();
    environment.getMessager().printMessage(Diagnostic.Kind.ERROR, text);
  }
}
