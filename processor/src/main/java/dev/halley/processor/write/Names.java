package dev.halley.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.halley.processor.model.Api;
import java.util.Collection;
import java.util.List;
import javax.annotation.processing.Generated;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** The names and the boilerplate that generated files share. */
final class Names {
  private Names() {}

  static ClassName api(String simpleName) {
    return ClassName.get(Api.PACKAGE, simpleName);
  }

  static ClassName internal(String simpleName) {
    return ClassName.get(Api.INTERNAL, simpleName);
  }

  static ClassName declared(String simpleName) {
    return ClassName.get(Api.PACKAGE + ".declared", simpleName);
  }

  static TypeName listOf(TypeName element) {
    return ParameterizedTypeName.get(ClassName.get(List.class), element);
  }

  static MethodSpec.Builder privateConstructor() {
    return MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE);
  }

  static JavaFile.Builder file(
      String packageName, TypeSpec.Builder topLevel, Collection<? extends Element> origins) {
    origins.forEach(topLevel::addOriginatingElement);
    topLevel
        .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
        .addAnnotation(
            AnnotationSpec.builder(Generated.class)
                .addMember("value", "$S", "dev.halley.processor.HalleyProcessor")
                .build());
    return JavaFile.builder(packageName, topLevel.build()).skipJavaLangImports(true);
  }

  static MethodSpec.Builder override(String name, TypeName result) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(result);
  }
}
