package dev.halley.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import dev.halley.processor.report.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Creates the generated files, and fails the build if it cannot. */
final class Output {
  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}+");

  private final ProcessingEnvironment environment;
  private final Set<String> classes = new HashSet<>();

  Output(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  boolean wrote(String className) {
    return classes.contains(className);
  }

  /** Returns the class's name. */
  String source(JavaFile file) {
    String name = ClassName.get(file.packageName(), file.typeSpec().name()).canonicalName();
    Element[] origins = file.typeSpec().originatingElements().toArray(Element[]::new);
    classes.add(name);
    try {
      write(environment.getFiler().createSourceFile(name, origins), ascii(file.toString()));
    } catch (IOException e) {
      fail(name, e);
    }
    return name;
  }

  /** Keeps an author's names and reasons intact whatever encoding the build uses. */
  private static String ascii(String text) {
    return NOT_ASCII
        .matcher(text)
        .replaceAll(
            found ->
                found
                    .group()
                    .chars()
                    .mapToObj("\\\\u%04x"::formatted)
                    .collect(Collectors.joining()));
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
