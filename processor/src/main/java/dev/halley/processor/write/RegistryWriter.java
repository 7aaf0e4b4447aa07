package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.NodeKey;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the registry of some serdes. */
final class RegistryWriter {
  /** A method holds at most 64 KiB of code. */
  private static final int ENTRIES_PER_METHOD = 1000;

  private RegistryWriter() {}

  static JavaFile write(
      List<Subclass> subclasses, List<Registered> registered, String fingerprint) {
    // No other jar can hold this serde, so none can hold a registry that is named after it.
    ClassName first = ClassName.get(subclasses.get(0).serde().element());
    TypeSpec.Builder type =
        TypeSpec.classBuilder("HalleyRegistry_" + String.join("_", first.simpleNames()))
            .addSuperinterface(ClassName.bestGuess(Api.REGISTRY))
            .addMethods(entries(registered))
            .addMethod(
                Names.override("manifestFingerprint", ClassName.get(String.class))
                    .addStatement("return $S", fingerprint)
                    .build());
    return Names.file(first.packageName(), type, Subclass.origins(subclasses)).build();
  }

  /** Every class goes by its name, so that one which is absent harms no other. */
  private static List<MethodSpec> entries(List<Registered> registered) {
    ClassName entry = ClassName.bestGuess(Api.REGISTRY).nestedClass("Entry");
    List<CodeBlock> lines = new ArrayList<>();
    for (Registered each : registered) {
      NodeKey key = each.key();
      lines.add(
          CodeBlock.of(
              "entries.add(new $T($S,$W$S,$W$S,$W$S,$W$S))",
              entry,
              each.subclass(),
              key.settingName(),
              key.nodeClass(),
              key.target(),
              key.method()));
    }
    List<MethodSpec> methods = new ArrayList<>();
    MethodSpec.Builder all =
        Names.override("entries", Names.listOf(entry))
            .addStatement("$T entries = new $T<>()", Names.listOf(entry), ArrayList.class);
    for (int first = 0; first < lines.size(); first += ENTRIES_PER_METHOD) {
      MethodSpec.Builder part =
          MethodSpec.methodBuilder("addFrom" + first)
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
              .addParameter(Names.listOf(entry), "entries");
      lines.stream().skip(first).limit(ENTRIES_PER_METHOD).forEach(part::addStatement);
      MethodSpec method = part.build();
      methods.add(method);
      all.addStatement("$N(entries)", method);
    }
    methods.add(all.addStatement("return entries").build());
    return methods;
  }
}
