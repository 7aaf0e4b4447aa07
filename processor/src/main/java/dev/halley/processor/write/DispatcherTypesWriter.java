package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.halley.annotations.SqlType;
import dev.halley.processor.table.DispatcherTable;
import java.util.Collection;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** Writes the run-time twin of the dispatcher's type table. */
public final class DispatcherTypesWriter {
  private DispatcherTypesWriter() {}

  public static JavaFile write(
      String packageName, DispatcherTable table, Collection<? extends Element> codecs) {
    ClassName name = ClassName.get(packageName, "DispatcherTypes");
    ClassName types = ClassName.get("dev.halley.types", "Types");
    CodeBlock cases =
        table.types().stream()
            .map(SqlType::name)
            .map(CodeBlock::of)
            .collect(CodeBlock.joining(",$W"));
    MethodSpec isSupported =
        MethodSpec.methodBuilder("isSupportedDataType")
            .addJavadoc("Whether the type, and every type inside it, has a codec.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(boolean.class)
            .addParameter(ClassName.get("org.apache.spark.sql.types", "DataType"), "type")
            .addCode("return switch ($T.token(type)) {\n$>", types)
            .addStatement(
                "case $L ->$W$T.members(type).stream().allMatch($T::isSupportedDataType)",
                cases,
                types,
                name)
            .addCode("default -> false;\n$<};\n")
            .build();
    return Names.file(
            packageName,
            TypeSpec.classBuilder(name)
                .addMethod(Names.privateConstructor().build())
                .addMethod(isSupported),
            codecs)
        .build();
  }
}
