package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.halley.annotations.NoDispatch;
import dev.halley.processor.model.DispatchChoice;
import dev.halley.processor.model.Kind;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.SerdeModel;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the final subclass of a serde. */
final class SerdeWriter {
  private static final ClassName KEY = Names.api("SerdeKey");
  private static final ClassName DECLARATIONS = Names.declared("Declarations");
  private static final ClassName STRING = ClassName.get(String.class);

  private SerdeWriter() {}

  static TypeSpec.Builder write(Subclass subclass) {
    ClassName name = subclass.name();
    SerdeModel serde = subclass.serde();
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .superclass(serde.element().asType())
            .addField(
                FieldSpec.builder(
                        DECLARATIONS,
                        "DECLARATIONS",
                        Modifier.PRIVATE,
                        Modifier.STATIC,
                        Modifier.FINAL)
                    .initializer(DeclarationsWriter.write(serde, subclass.rows()))
                    .build())
            .addField(KEY, "key", Modifier.PRIVATE, Modifier.FINAL)
            .addField(STRING, "className", Modifier.PRIVATE, Modifier.FINAL)
            .addMethod(constructor())
            .addMethod(Names.override("key", KEY).addCode("return key;\n").build())
            .addMethod(
                Names.override("getClassName", STRING).addCode("return className;\n").build())
            .addMethod(
                Names.override("declarations", DECLARATIONS)
                    .addCode("return DECLARATIONS;\n")
                    .build())
            .addMethod(getSupportLevel(serde));
    if (serde.kind() == Kind.EXPRESSION) {
      type.addMethod(noDispatchReason(serde));
      dispatchObstacle(serde).ifPresent(type::addMethod);
    }
    if (!serde.kind().isFunction() && !serde.isNative()) {
      type.addMethod(createExec(serde));
    }
    return type;
  }

  private static MethodSpec constructor() {
    return MethodSpec.constructorBuilder()
        .addModifiers(Modifier.PUBLIC)
        .addParameter(STRING, "className")
        .addParameter(KEY, "key")
        .addCode("this.className = className;\nthis.key = key;\n")
        .build();
  }

  private static MethodSpec getSupportLevel(SerdeModel serde) {
    ClassName wireForm = ClassName.bestGuess(serde.kind().wireForm());
    return Names.override(
            "getSupportLevel", ParameterizedTypeName.get(Names.api("SupportLevel"), wireForm))
        .addParameter(TypeName.get(serde.node()), "node")
        .addParameter(Names.api("Settings"), "settings")
        .addCode(SupportLevelWriter.write(serde))
        .build();
  }

  private static MethodSpec noDispatchReason(SerdeModel serde) {
    MethodSpec.Builder method =
        Names.override("noDispatchReason", ParameterizedTypeName.get(Optional.class, String.class));
    return serde.dispatch() instanceof DispatchChoice.Declined declined
        ? method.addStatement("return $T.of($S)", Optional.class, declined.reason()).build()
        : method.addStatement("return $T.empty()", Optional.class).build();
  }

  private static Optional<MethodSpec> dispatchObstacle(SerdeModel serde) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (NodeMethod method : serde.methods()) {
      NoDispatch declared = method.element().getAnnotation(NoDispatch.class);
      if (declared != null) {
        code.beginControlFlow("if ($L)", SupportLevelWriter.call(method))
            .addStatement("return $T.of($S)", Optional.class, declared.reason())
            .endControlFlow();
      }
    }
    if (code.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Names.override("dispatchObstacle", ParameterizedTypeName.get(Optional.class, String.class))
            .addParameter(TypeName.get(serde.node()), "node")
            .addParameter(Names.api("Settings"), "settings")
            .addCode(code.build())
            .addStatement("return $T.empty()", Optional.class)
            .build());
  }

  /** Nothing can call it: only a support level that allows a node can make the {@code Operator}. */
  private static MethodSpec createExec(SerdeModel serde) {
    return Names.override(
            "createExec", ClassName.get("org.apache.spark.sql.execution", "SparkPlan"))
        .addParameter(TypeName.get(serde.node()), "node")
        .addParameter(Names.api("Operator"), "operator")
        .addStatement("throw new $T(className + $S)", IllegalStateException.class, " is not native")
        .build();
  }
}
