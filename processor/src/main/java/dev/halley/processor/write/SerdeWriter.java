package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.DispatchChoice;
import dev.halley.processor.model.Kind;
import dev.halley.processor.model.NodeKey;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.table.Row;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Writes the final subclass of a serde. */
public final class SerdeWriter {
  private static final ClassName KEY = Names.api("SerdeKey");
  private static final ClassName DECLARATIONS = Names.declared("Declarations");
  private static final ClassName STRING = ClassName.get(String.class);

  private SerdeWriter() {}

  public static Source write(SerdeModel serde, Collection<Row> rows) {
    ClassName name = Names.subclassOf(serde.element());
    TypeSpec.Builder type =
        Names.generatedClass(name)
            .superclass(serde.element().asType())
            .addField(
                FieldSpec.builder(
                        DECLARATIONS,
                        "DECLARATIONS",
                        Modifier.PRIVATE,
                        Modifier.STATIC,
                        Modifier.FINAL)
                    .initializer(DeclarationsWriter.write(serde, rows))
                    .build())
            .addField(KEY, "key", Modifier.PRIVATE, Modifier.FINAL)
            .addField(STRING, "className", Modifier.PRIVATE, Modifier.FINAL)
            .addMethod(constructor())
            .addMethod(instances(serde, name))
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
    }
    if (!serde.kind().isFunction() && !serde.isNative()) {
      type.addMethod(createExec(serde));
    }
    JavaFile.Builder file = JavaFile.builder(name.packageName(), type.build());
    if (!hasFields(serde.element())) {
      file.addStaticImport(SqlType.class, "*").addStaticImport(EvalMode.class, "*");
    }
    return Source.of(file);
  }

  private static MethodSpec constructor() {
    return MethodSpec.constructorBuilder()
        .addModifiers(Modifier.PRIVATE)
        .addParameter(STRING, "className")
        .addParameter(KEY, "key")
        .addCode("this.className = className;\nthis.key = key;\n")
        .build();
  }

  private static MethodSpec instances(SerdeModel serde, ClassName name) {
    CodeBlock.Builder code = CodeBlock.builder().add("return $T.of($>$>", List.class);
    String separator = "\n";
    for (NodeKey key : serde.keys()) {
      code.add(
          separator + "new $T($S,$Wnew $T($S, $S, $S))",
          name,
          key.settingName(),
          KEY,
          key.nodeClass(),
          key.target(),
          key.method());
      separator = ",\n";
    }
    return MethodSpec.methodBuilder("instances")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(Names.listOf(name))
        .addCode(code.add(");\n$<$<").build())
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

  /** Nothing can call it: only a verdict that allows a node can make the {@code Operator}. */
  private static MethodSpec createExec(SerdeModel serde) {
    return Names.override(
            "createExec", ClassName.get("org.apache.spark.sql.execution", "SparkPlan"))
        .addParameter(TypeName.get(serde.node()), "node")
        .addParameter(Names.api("Operator"), "operator")
        .addStatement("throw new $T(className + $S)", IllegalStateException.class, " is not native")
        .build();
  }

  /** An inherited field named {@code DATE}, say, would hide the static import. */
  private static boolean hasFields(TypeElement type) {
    TypeMirror parent = type.getSuperclass();
    return !ElementFilter.fieldsIn(type.getEnclosedElements()).isEmpty()
        || !type.getInterfaces().isEmpty()
        || (parent.getKind() == TypeKind.DECLARED && hasFields(Api.classOf(parent)));
  }
}
