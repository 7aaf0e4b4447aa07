package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.halley.processor.model.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Writes the registry of some serdes. */
final class RegistryWriter {
  private final List<Subclass> subclasses;

  private RegistryWriter(List<Subclass> subclasses) {
    this.subclasses = subclasses;
  }

  static Source write(List<Subclass> subclasses, String fingerprint) {
    return new RegistryWriter(subclasses).registry(fingerprint);
  }

  private Source registry(String fingerprint) {
    // No other jar can hold this serde, so none can hold a registry that is named after it.
    ClassName first = ClassName.get(subclasses.get(0).serde().element());
    ClassName name =
        ClassName.get(
            first.packageName(), "HalleyRegistry_" + String.join("_", first.simpleNames()));
    TypeSpec type =
        Names.generated(TypeSpec.classBuilder(name))
            .addSuperinterface(Names.api("SerdeRegistry"))
            .addMethod(table("functions", "FunctionSerde", Kind::isFunction))
            .addMethod(table("nativeExecs", "OperatorSerde", Kind.OPERATOR::equals))
            .addMethod(table("sinks", "SinkSerde", Kind.SINK::equals))
            .addMethod(
                Names.override("manifestFingerprint", ClassName.get(String.class))
                    .addStatement("return $S", fingerprint)
                    .build())
            .build();
    return Source.of(JavaFile.builder(name.packageName(), type), Subclass.origins(subclasses));
  }

  private MethodSpec table(String name, String base, Predicate<Kind> belongs) {
    TypeName list =
        Names.listOf(
            ParameterizedTypeName.get(Names.api(base), WildcardTypeName.subtypeOf(Object.class)));
    MethodSpec.Builder method =
        Names.override(name, list).addStatement("$T serdes = new $T<>()", list, ArrayList.class);
    for (Subclass subclass : subclasses) {
      if (belongs.test(subclass.serde().kind())) {
        method.addCode("serdes.addAll($T.instances());\n", subclass.name());
      }
    }
    return method.addStatement("return serdes").build();
  }
}
