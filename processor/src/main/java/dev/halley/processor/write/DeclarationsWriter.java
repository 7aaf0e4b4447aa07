package dev.halley.processor.write;

import static dev.halley.processor.write.JavaText.quoted;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.model.DispatchChoice;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.Parameter;
import dev.halley.processor.model.Restriction;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import dev.halley.processor.table.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Writes the calls that fill the builder of a serde's {@code Declarations}. */
final class DeclarationsWriter {
  private final Collection<Row> rows;
  private final JavaText file;
  private final Imports imports;

  private DeclarationsWriter(Collection<Row> rows, JavaText file) {
    this.rows = rows;
    this.file = file;
    this.imports = file.imports();
  }

  static void write(SerdeModel serde, Collection<Row> rows, JavaText file) {
    new DeclarationsWriter(rows, file).declarations(serde);
  }

  private void declarations(SerdeModel serde) {
    for (Overload overload : serde.overloads()) {
      file.continued(".accepts(" + overload(overload) + ")");
    }
    for (NodeMethod method : serde.methods()) {
      if (!method.keys().isEmpty()) {
        List<String> keys = method.keys().stream().map(this::overload).toList();
        file.continued(".keys(" + quoted(method.name()) + ", " + String.join(", ", keys) + ")");
      }
    }
    for (Restriction restriction : serde.restrictions()) {
      file.continued(".restricts(" + restriction(restriction) + ")");
    }
    if (serde.dispatch() instanceof DispatchChoice.Fallback) {
      file.continued(".dispatches()");
    }
    for (Row row : rows) {
      file.continued(".uses(" + row(row) + ")");
    }
    file.continued(".build();");
  }

  private String overload(Overload overload) {
    StringBuilder code = new StringBuilder(imports.api("declared.Overload"));
    call(code, "of", parameters(overload.parameters()));
    wither(code, "repeating", parameters(overload.repeated()));
    wither(code, "returning", constants(overload.results()));
    if (!overload.modes().equals(Set.of(EvalMode.LEGACY))) {
      call(code, "in", constants(overload.modes()));
    }
    wither(code, "calling", unlessEmpty(overload.kernel()));
    if (needsExactDecimals(overload)) {
      call(code, "withExactDecimals", List.of());
    }
    return code.toString();
  }

  /** A row's variable stands for one exact type, where a tie alone means one token. */
  private boolean needsExactDecimals(Overload overload) {
    return overload.declared().stream().anyMatch(parameter -> parameter.tie() != null)
        && rows.stream()
            .filter(row -> overload.kernel().isEmpty() || row.kernel().equals(overload.kernel()))
            .flatMap(row -> row.bounds().values().stream())
            .anyMatch(bound -> bound.contains(SqlType.DECIMAL));
  }

  private List<String> parameters(List<Parameter> parameters) {
    List<String> all = new ArrayList<>();
    for (Parameter parameter : parameters) {
      all.add(parameter(parameter));
    }
    return all;
  }

  private String parameter(Parameter parameter) {
    TypeSet types = parameter.types();
    StringBuilder code = new StringBuilder(imports.api("declared.Parameter"));
    call(code, "of", constants(types.tokens()));
    if (types.hasContainer()) {
      wither(code, "holding", constants(types.nested()));
      if (!types.elements().equals(types.nested())) {
        wither(code, "withElements", constants(types.elements()));
      }
      if (!types.keys().equals(types.nested())) {
        wither(code, "withKeys", constants(types.keys()));
      }
    }
    if (types.maxPrecision() < TypeSet.MAX_PRECISION) {
      call(code, "upToPrecision", List.of(String.valueOf(types.maxPrecision())));
    }
    if (parameter.castTo() != null) {
      call(code, "castingTo", constants(Set.of(parameter.castTo())));
    }
    if (parameter.shape() != Shape.ANY) {
      call(code, parameter.shape().spelling(), List.of());
    }
    if (parameter.tie() != null) {
      String position = String.valueOf(parameter.tie().position());
      call(code, parameter.tie().part().attribute(), List.of(position));
    }
    return code.toString();
  }

  private String restriction(Restriction restriction) {
    StringBuilder code = new StringBuilder(imports.api("declared.Restriction"));
    String factory = restriction.refuses() ? "unsupported" : "incompatible";
    call(code, factory, List.of(quoted(restriction.reason())));
    wither(code, "forTypes", constants(restriction.types()));
    wither(code, "on", unlessEmpty(restriction.method()));
    wither(code, "liftedBy", unlessEmpty(restriction.remedy()));
    return code.toString();
  }

  private String row(Row row) {
    StringBuilder code = new StringBuilder(imports.api("declared.KernelRow"));
    call(code, "of", constants(row.modes(), quoted(row.kernel()), quoted(row.signature())));
    row.bounds().forEach((name, bound) -> call(code, "where", constants(bound, quoted(name))));
    return code.toString();
  }

  /** Arguments that end with enum constants. */
  private List<String> constants(Set<? extends Enum<?>> constants, String... leading) {
    List<String> arguments = new ArrayList<>(List.of(leading));
    for (Enum<?> constant : constants) {
      arguments.add(imports.of(constant));
    }
    return arguments;
  }

  private static List<String> unlessEmpty(String text) {
    return text.isEmpty() ? List.of() : List.of(quoted(text));
  }

  /** Calls a method, unless there is nothing to pass. */
  private static void wither(StringBuilder code, String method, List<String> arguments) {
    if (!arguments.isEmpty()) {
      call(code, method, arguments);
    }
  }

  private static void call(StringBuilder code, String method, List<String> arguments) {
    code.append('.').append(method).append('(').append(String.join(", ", arguments)).append(')');
  }
}
