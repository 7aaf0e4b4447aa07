package dev.halley.processor;

import com.google.gson.Gson;
import dev.halley.annotations.Serde;
import dev.halley.processor.model.Api;
import dev.halley.processor.report.Resources;
import dev.halley.processor.write.Registered;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * The serdes that earlier builds left in the output. An IDE compiles only what has changed, but
 * every build checks and registers them all.
 */
final class EarlierSerdes {
  private static final String INDEX = "META-INF/halley-serdes.json";

  /** {@code serdes} has those with errors too, which have no entries. */
  private record Index(Set<String> serdes, List<Registered> entries) {}

  private final Elements elements;
  private final Resources resources;
  private final Index index;

  EarlierSerdes(ProcessingEnvironment javac) {
    elements = javac.getElementUtils();
    resources = new Resources(javac);
    index =
        resources
            .read(StandardLocation.CLASS_OUTPUT, INDEX)
            .map(json -> new Gson().fromJson(json, Index.class))
            .orElse(new Index(Set.of(), List.of()));
  }

  boolean exist() {
    return !index.serdes().isEmpty();
  }

  /** Those that are still serdes. */
  List<TypeElement> visible() {
    return index.serdes().stream()
        .flatMap(name -> Stream.ofNullable(elements.getTypeElement(name)))
        .filter(type -> Api.has(type, Serde.class))
        .toList();
  }

  /**
   * Those that javac cannot see because the output is not on its class path. They stay as they are.
   */
  List<Registered> hidden() {
    return index.entries().stream()
        .filter(entry -> elements.getTypeElement(entry.file()) == null)
        .filter(
            entry ->
                resources
                    .read(StandardLocation.CLASS_OUTPUT, entry.file().replace('.', '/') + ".class")
                    .isPresent())
        .toList();
  }

  /** Adds the hidden serdes to those of this build. */
  void remember(Set<String> serdes, List<Registered> entries, Output output) {
    Index next = new Index(new TreeSet<>(serdes), new ArrayList<>(entries));
    for (Registered entry : hidden()) {
      next.serdes().add(entry.serde());
      next.entries().add(entry);
    }
    output.resource(INDEX, new Gson().toJson(next));
  }
}
