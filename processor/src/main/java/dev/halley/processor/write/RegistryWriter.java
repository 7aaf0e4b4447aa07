package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.halley.processor.model.Kind;
import dev.halley.processor.model.SerdeModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Writes the registry of some serdes. */
public final class RegistryWriter {
  private final List<SerdeModel> serdes;

  private RegistryWriter(List<SerdeModel> serdes) {
    this.serdes =
        serdes.stream()
            .sorted(Comparator.comparing(serde -> serde.element().getQualifiedName().toString()))
            .toList();
  }

  public static Source write(List<SerdeModel> serdes, String fingerprint) {
    return new RegistryWriter(serdes).registry(fingerprint);
  }

  private Source registry(String fingerprint) {
    // No other jar can hold this serde, so none can hold a registry that is named after it.
    ClassName first = Names.subclassOf(serdes.get(0).element());
    ClassName name = first.peerClass(first.simpleName().replaceFirst("_", "Registry_"));
    TypeSpec type =
        Names.generatedClass(name)
            .addSuperinterface(Names.api("SerdeRegistry"))
            .addMethod(table("functions", "FunctionSerde", Kind::isFunction))
            .addMethod(table("nativeExecs", "OperatorSerde", Kind.OPERATOR::equals))
            .addMethod(table("sinks", "SinkSerde", Kind.SINK::equals))
            .addMethod(
                Names.override("manifestFingerprint", ClassName.get(String.class))
                    .addStatement("return $S", fingerprint)
                    .build())
            .build();
    return Source.of(JavaFile.builder(name.packageName(), type));
  }

  private MethodSpec table(String name, String base, Predicate<Kind> belongs) {
    TypeName list =
        Names.listOf(
            ParameterizedTypeName.get(Names.api(base), WildcardTypeName.subtypeOf(Object.class)));
    MethodSpec.Builder method =
        Names.override(name, list).addStatement("$T serdes = new $T<>()", list, ArrayList.class);
    for (SerdeModel serde : serdes) {
      if (belongs.test(serde.kind())) {
        method.addCode("serdes.addAll($T.instances());\n", Names.subclassOf(serde.element()));
      }
    }
    return method.addStatement("return serdes").build();
  }
}
