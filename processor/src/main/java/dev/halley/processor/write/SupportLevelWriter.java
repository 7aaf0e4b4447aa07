package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import dev.halley.annotations.EvalMode;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.NodeMethod.Role;
import dev.halley.processor.model.SerdeModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;

/**
 * Writes the body of {@code getSupportLevel}. All that can refuse runs first, so that every reason
 * is collected. The rest runs only on a node that has a native route, and may rely on its types.
 */
final class SupportLevelWriter {
  private final SerdeModel serde;
  private final CodeBlock.Builder code = CodeBlock.builder();
  private final NameAllocator locals = new NameAllocator();

  private SupportLevelWriter(SerdeModel serde) {
    this.serde = serde;
    List.of("node", "settings", "check", "converted", "found").forEach(locals::newName);
    serde.methods().forEach(method -> locals.newName(method.name(), method.element()));
  }

  static CodeBlock write(SerdeModel serde) {
    return new SupportLevelWriter(serde).body();
  }

  private CodeBlock body() {
    ClassName check = Names.internal(serde.kind().isFunction() ? "FunctionCheck" : "OperatorCheck");
    code.addStatement("$T check = new $T(this, node)", check, check);
    if (serde.isNative()) {
      serde.method(Role.MODE).ifPresent(this::evaluate);
      checkTypes();
    }
    serde.methods().stream().filter(this::canRefuse).forEach(this::evaluate);
    if (!serde.isNative()) {
      return code.addStatement("return check.unsupported()").build();
    }
    code.beginControlFlow("if (check.isRefused())")
        .addStatement("return check.unsupported()")
        .endControlFlow();
    serde.methods().stream()
        .filter(method -> method.role() == Role.EXTRACTS || method.role() == Role.PREDICATE)
        .filter(method -> !canRefuse(method))
        .forEach(this::evaluate);

    code.add("$[return check.accept(converted ->$W$L", conversion());
    serde.methods().stream()
        .filter(NodeMethod::isInput)
        .forEach(input -> code.add(",$W$L", found(input)));
    return code.add(");\n$]").build();
  }

  private void checkTypes() {
    if (!serde.kind().isFunction()) {
      code.addStatement("check.checkColumns()");
      return;
    }
    Optional<NodeMethod> arguments = serde.method(Role.ARGUMENTS);
    if (arguments.isPresent()) {
      code.addStatement("check.checkArguments($L, $L)", call(arguments.get()), mode());
    } else if (!serde.takesChildren()) {
      code.addStatement("check.checkArguments($T.of(), $L)", List.class, mode());
    } else {
      code.addStatement("check.checkChildren($L)", mode());
    }
  }

  private boolean canRefuse(NodeMethod method) {
    return !method.keys().isEmpty()
        || serde.restrictions().stream()
            .anyMatch(each -> each.refuses() && each.method().equals(method.name()));
  }

  private void evaluate(NodeMethod method) {
    if (method.role() == Role.PREDICATE) {
      code.addStatement("check.test($S, $L)", method.name(), call(method));
      return;
    }
    boolean required = method.role() == Role.REQUIRES;
    String local = locals.get(method.element());
    code.addStatement(
        "$T $L =$W$L",
        method.element().getReturnType(),
        local,
        required
            ? CodeBlock.of("check.require($S, $L)", method.name(), call(method))
            : call(method));
    if (!method.keys().isEmpty()) {
      code.addStatement(
          required
              ? "$1L.ifPresent(found -> check.checkKeys($2S, found))"
              : "check.checkKeys($2S, $1L)",
          local,
          method.name());
    }
  }

  private CodeBlock conversion() {
    List<CodeBlock> values = new ArrayList<>();
    Convert convert = serde.convert();
    if (convert != null) {
      convert.bindings().forEach(binding -> values.add(value(binding)));
      return CodeBlock.of("convert($L)", CodeBlock.join(values, ",$W"));
    }
    ClassName exprs = Names.api("Exprs");
    serde
        .extractors()
        .forEach(each -> values.add(CodeBlock.of("$T.literal($L)", exprs, found(each))));
    return CodeBlock.of(
        "$T.call(check.kernel(), $L,$Wconverted.arguments($L))",
        exprs,
        mode(),
        CodeBlock.join(values, ",$W"));
  }

  private CodeBlock value(Convert.Binding binding) {
    if (binding instanceof Convert.Argument argument) {
      return CodeBlock.of("converted.argument($L)", argument.position());
    }
    if (binding instanceof Convert.Rest rest) {
      return CodeBlock.of("converted.argumentsBetween($L, $L)", rest.before(), rest.after());
    }
    NodeMethod extractor = ((Convert.Extracted) binding).extractor();
    return extractor.isInput()
        ? CodeBlock.of("converted.valueOf($L)", found(extractor))
        : found(extractor);
  }

  private CodeBlock found(NodeMethod extractor) {
    String format = extractor.role() == Role.REQUIRES ? "$L.orElseThrow()" : "$L";
    return CodeBlock.of(format, locals.get(extractor.element()));
  }

  private CodeBlock mode() {
    return serde
        .method(Role.MODE)
        .map(this::found)
        .orElse(CodeBlock.of("$T.LEGACY", EvalMode.class));
  }

  static CodeBlock call(NodeMethod method) {
    ExecutableElement element = method.element();
    CodeBlock.Builder call = CodeBlock.builder();
    call.add("$L(", method.name());
    if (method.needsCast()) {
      call.add("($T) ", element.getParameters().get(0).asType());
    }
    return call.add(element.getParameters().size() == 2 ? "node, settings)" : "node)").build();
  }
}
