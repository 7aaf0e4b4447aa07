package dev.halley.processor.write;

import static dev.halley.processor.write.JavaText.quoted;

import dev.halley.processor.model.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Writes the registry of some serdes. */
final class RegistryWriter {
  private final List<Subclass> subclasses;
  private final JavaText file;
  private final Imports imports;

  private RegistryWriter(List<Subclass> subclasses, ClassName name) {
    this.subclasses = subclasses;
    file = new JavaText(name, Set.of());
    imports = file.imports();
    file.open(
        "public final class " + name.simpleName() + " implements " + imports.api("SerdeRegistry"));
  }

  static Source write(List<Subclass> subclasses, String fingerprint) {
    // No other jar can hold this serde, so none can hold a registry that is named after it.
    ClassName first = ClassName.of(subclasses.get(0).serde().element());
    ClassName name = first.peer("HalleyRegistry_" + String.join("_", first.path()));
    return new RegistryWriter(subclasses, name).registry(fingerprint);
  }

  private Source registry(String fingerprint) {
    table("functions", "FunctionSerde", Kind::isFunction);
    table("nativeExecs", "OperatorSerde", Kind.OPERATOR::equals);
    table("sinks", "SinkSerde", Kind.SINK::equals);
    return file.override(imports.of(String.class) + " manifestFingerprint()")
        .line("return " + quoted(fingerprint) + ";")
        .close()
        .close()
        .finish(Subclass.origins(subclasses));
  }

  private void table(String method, String base, Predicate<Kind> belongs) {
    String list = imports.of(List.class) + "<" + imports.api(base) + "<?>>";
    file.override(list + " " + method + "()")
        .line(list + " serdes = new " + imports.of(ArrayList.class) + "<>();");
    for (Subclass subclass : subclasses) {
      if (belongs.test(subclass.serde().kind())) {
        ClassName name = subclass.name();
        String nested = name.isNested() ? "." + name.simpleName() : "";
        file.line(
            "serdes.addAll(" + imports.of(name.topLevel().qualified()) + nested + ".instances());");
      }
    }
    file.line("return serdes;").close().blank();
  }
}
