package dev.halley.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import dev.halley.processor.report.Resources;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;

/** Creates the generated files, and fails the build if it cannot. */
final class Output {
  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}+");

  private final Resources resources;
  private final Set<String> classes = new HashSet<>();

  Output(ProcessingEnvironment environment) {
    this.resources = new Resources(environment);
  }

  boolean wrote(String className) {
    return classes.contains(className);
  }

  /** Returns the class's name. */
  String source(JavaFile file) {
    String name = ClassName.get(file.packageName(), file.typeSpec().name()).canonicalName();
    Element[] origins = file.typeSpec().originatingElements().toArray(Element[]::new);
    classes.add(name);
    resources.write(name, filer -> filer.createSourceFile(name, origins), ascii(file.toString()));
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
    resources.write(path, text);
  }
}
