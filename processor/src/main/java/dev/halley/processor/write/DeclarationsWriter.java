package dev.halley.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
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
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Writes the expression that builds a serde's {@code Declarations}. */
final class DeclarationsWriter {
  private static final ClassName DECLARATIONS = Names.declared("Declarations");
  private static final ClassName OVERLOAD = Names.declared("Overload");
  private static final ClassName PARAMETER = Names.declared("Parameter");
  private static final ClassName RESTRICTION = Names.declared("Restriction");
  private static final ClassName KERNEL_ROW = Names.declared("KernelRow");
  private static final ClassName SQL_TYPE = ClassName.get(SqlType.class);
  private static final ClassName EVAL_MODE = ClassName.get(EvalMode.class);

  private final CodeBlock.Builder code = CodeBlock.builder();
  private final Collection<Row> rows;

  private DeclarationsWriter(Collection<Row> rows) {
    this.rows = rows;
  }

  static CodeBlock write(SerdeModel serde, Collection<Row> rows) {
    return new DeclarationsWriter(rows).declarations(serde);
  }

  private CodeBlock declarations(SerdeModel serde) {
    code.add("$T.builder()$>$>", DECLARATIONS);
    for (Overload overload : serde.overloads()) {
      code.add("\n.accepts(");
      overload(overload);
      code.add(")");
    }
    serde.methods().stream().filter(method -> !method.keys().isEmpty()).forEach(this::keys);
    serde.restrictions().forEach(this::restriction);
    if (serde.dispatch() instanceof DispatchChoice.Fallback) {
      code.add("\n.dispatches()");
    }
    rows.forEach(this::row);
    return code.add("\n.build()$<$<").build();
  }

  private void keys(NodeMethod extractor) {
    code.add("\n.keys($S", extractor.name());
    for (Overload overload : extractor.keys()) {
      code.add(",$W");
      overload(overload);
    }
    code.add(")");
  }

  private void overload(Overload overload) {
    code.add("$T.of", OVERLOAD);
    parameters(overload.parameters());
    if (!overload.repeated().isEmpty()) {
      code.add("$Z.repeating");
      parameters(overload.repeated());
    }
    types("returning", overload.results());
    if (!overload.modes().equals(Set.of(EvalMode.LEGACY))) {
      code.add("$Z.in(");
      constants(EVAL_MODE, overload.modes(), "");
    }
    if (!overload.kernel().isEmpty()) {
      code.add("$Z.calling($S)", overload.kernel());
    }
    if (needsExactDecimals(overload)) {
      code.add("$Z.withExactDecimals()");
    }
  }

  /** A row's variable stands for one exact type, where a tie alone means one token. */
  private boolean needsExactDecimals(Overload overload) {
    return overload.declared().stream().anyMatch(parameter -> parameter.tie() != null)
        && rows.stream()
            .filter(row -> overload.kernel().isEmpty() || row.kernel().equals(overload.kernel()))
            .flatMap(row -> row.bounds().values().stream())
            .anyMatch(bound -> bound.contains(SqlType.DECIMAL));
  }

  private void parameters(List<Parameter> parameters) {
    code.add("(");
    String separator = "";
    for (Parameter parameter : parameters) {
      code.add(separator);
      parameter(parameter);
      separator = ",$W";
    }
    code.add(")");
  }

  private void parameter(Parameter parameter) {
    TypeSet types = parameter.types();
    code.add("$T.of(", PARAMETER);
    constants(SQL_TYPE, types.tokens(), "");
    if (types.hasContainer()) {
      types("holding", types.nested());
      types("withElements", types.elements().equals(types.nested()) ? Set.of() : types.elements());
      types("withKeys", types.keys().equals(types.nested()) ? Set.of() : types.keys());
    }
    if (types.maxPrecision() < TypeSet.MAX_PRECISION) {
      code.add(".upToPrecision($L)", types.maxPrecision());
    }
    if (parameter.castTo() != null) {
      types("castingTo", Set.of(parameter.castTo()));
    }
    if (parameter.shape() != Shape.ANY) {
      code.add(".$L()", parameter.shape().spelling());
    }
    if (parameter.tie() != null) {
      code.add(".$L($L)", parameter.tie().part().attribute(), parameter.tie().position());
    }
  }

  private void restriction(Restriction restriction) {
    String factory = restriction.refuses() ? "unsupported" : "incompatible";
    code.add("\n.restricts($T.$L($S)", RESTRICTION, factory, restriction.reason());
    types("forTypes", restriction.types());
    if (!restriction.method().isEmpty()) {
      code.add("$Z.on($S)", restriction.method());
    }
    if (!restriction.remedy().isEmpty()) {
      code.add("$Z.liftedBy($S)", restriction.remedy());
    }
    if (!restriction.advice().isEmpty()) {
      code.add("$Z.advising($S)", restriction.advice());
    }
    code.add(")");
  }

  private void row(Row row) {
    code.add("\n.uses($T.of($S, $S", KERNEL_ROW, row.kernel(), row.signature());
    constants(EVAL_MODE, row.modes(), ",$W");
    row.bounds()
        .forEach(
            (variable, bound) -> {
              code.add("$Z.where($S", variable);
              constants(SQL_TYPE, bound, ",$W");
            });
    code.add(")");
  }

  /** Calls a wither, unless there is nothing to pass. */
  private void types(String wither, Set<SqlType> types) {
    if (!types.isEmpty()) {
      code.add("$Z.$L(", wither);
      constants(SQL_TYPE, types, "");
    }
  }

  /** Ends an argument list with enum constants, the first of which follows {@code lead}. */
  private void constants(ClassName type, Set<? extends Enum<?>> constants, String lead) {
    String separator = lead;
    for (Enum<?> constant : constants) {
      // JavaPoet only shortens a static import when the member is part of the format.
      code.add(separator + "$T." + constant.name(), type);
      separator = ",$W";
    }
    code.add(")");
  }
}
