package dev.halley.processor.write;

import static dev.halley.processor.write.JavaText.quoted;

import dev.halley.annotations.EvalMode;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.NodeMethod.Role;
import dev.halley.processor.model.SerdeModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;

/**
 * Writes the body of {@code getSupportLevel}. All that can refuse runs first, so that every reason
 * is collected. The rest runs only on a node that has a native route, and may rely on its types.
 */
final class SupportLevelWriter {
  private static final Set<String> OWN_LOCALS =
      Set.of("node", "settings", "decision", "converted", "found");

  private final SerdeModel serde;
  private final JavaText file;
  private final Imports imports;
  private final Map<ExecutableElement, String> locals = new HashMap<>();

  private SupportLevelWriter(SerdeModel serde, JavaText file) {
    this.serde = serde;
    this.file = file;
    this.imports = file.imports();
    for (NodeMethod method : serde.methods()) {
      String local = method.name();
      while (OWN_LOCALS.contains(local) || locals.containsValue(local)) {
        local += "_";
      }
      locals.put(method.element(), local);
    }
  }

  static void write(SerdeModel serde, JavaText file) {
    new SupportLevelWriter(serde, file).body();
  }

  private void body() {
    String decision =
        imports.api(serde.kind().isFunction() ? "FunctionDecision" : "OperatorDecision");
    file.line(decision + " decision = new " + decision + "(this, node);");
    if (serde.isNative()) {
      serde.method(Role.MODE).ifPresent(this::evaluate);
      file.line("decision." + typeCheck() + ";");
    }
    for (NodeMethod method : serde.methods()) {
      if (canRefuse(method)) {
        evaluate(method);
      }
    }
    if (!serde.isNative()) {
      file.line("return decision.unsupported();");
      return;
    }
    file.open("if (decision.isRefused())").line("return decision.unsupported();").close();
    List<String> arguments = new ArrayList<>(List.of("converted -> " + conversion()));
    for (NodeMethod method : serde.methods()) {
      if ((method.role() == Role.EXTRACTS || method.role() == Role.PREDICATE)
          && !canRefuse(method)) {
        evaluate(method);
      }
      if (method.isInput()) {
        arguments.add(found(method));
      }
    }
    file.line("return decision.accept(" + String.join(", ", arguments) + ");");
  }

  private String typeCheck() {
    if (!serde.kind().isFunction()) {
      return "checkColumns()";
    }
    Optional<NodeMethod> arguments = serde.method(Role.ARGUMENTS);
    if (arguments.isPresent()) {
      return "checkArguments(" + call(arguments.get()) + ", " + mode() + ")";
    }
    if (serde.methods().stream().anyMatch(NodeMethod::isInput)
        && serde.overloads().stream().allMatch(overload -> overload.declared().isEmpty())) {
      // Its extractors name the children, and so it has no arguments.
      return "checkArguments(" + imports.of(List.class) + ".of(), " + mode() + ")";
    }
    return "checkChildren(" + mode() + ")";
  }

  private boolean canRefuse(NodeMethod method) {
    return !method.keys().isEmpty()
        || serde.restrictions().stream()
            .anyMatch(each -> each.refuses() && each.method().equals(method.name()));
  }

  private void evaluate(NodeMethod method) {
    String name = quoted(method.name());
    if (method.role() == Role.PREDICATE) {
      file.line("decision.test(" + name + ", " + call(method) + ");");
      return;
    }
    boolean required = method.role() == Role.REQUIRES;
    String local = local(method);
    String value = required ? "decision.require(" + name + ", " + call(method) + ")" : call(method);
    file.line(imports.of(method.element().getReturnType()) + " " + local + " = " + value + ";");
    if (!method.keys().isEmpty()) {
      file.line(
          required
              ? local + ".ifPresent(found -> decision.checkKeys(" + name + ", found));"
              : "decision.checkKeys(" + name + ", " + local + ");");
    }
  }

  private String conversion() {
    List<String> values = new ArrayList<>();
    Convert convert = serde.convert();
    if (convert != null) {
      convert.bindings().forEach(binding -> values.add(value(binding)));
      return "convert(" + String.join(", ", values) + ")";
    }
    String exprs = imports.api("Exprs");
    serde.extractors().forEach(each -> values.add(exprs + ".literal(" + found(each) + ")"));
    String arguments = "converted.arguments(" + String.join(", ", values) + ")";
    return exprs + ".call(decision.kernel(), " + mode() + ", " + arguments + ")";
  }

  private String value(Convert.Binding binding) {
    if (binding instanceof Convert.Argument argument) {
      return "converted.argument(" + argument.position() + ")";
    }
    if (binding instanceof Convert.Rest rest) {
      return "converted.argumentsBetween(" + rest.before() + ", " + rest.after() + ")";
    }
    NodeMethod extractor = ((Convert.Extracted) binding).extractor();
    return extractor.isInput() ? "converted.valueOf(" + found(extractor) + ")" : found(extractor);
  }

  private String found(NodeMethod extractor) {
    return local(extractor) + (extractor.role() == Role.REQUIRES ? ".orElseThrow()" : "");
  }

  private String local(NodeMethod method) {
    return Objects.requireNonNull(locals.get(method.element()));
  }

  private String mode() {
    return serde.method(Role.MODE).map(this::found).orElseGet(() -> imports.of(EvalMode.LEGACY));
  }

  private String call(NodeMethod method) {
    ExecutableElement element = method.element();
    String cast =
        method.needsCast() ? "(" + imports.of(element.getParameters().get(0).asType()) + ") " : "";
    String settings = element.getParameters().size() == 2 ? ", settings" : "";
    return method.name() + "(" + cast + "node" + settings + ")";
  }
}
