package dev.halley.processor.read;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Parameter;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import dev.halley.processor.report.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads {@code @Arg}, and the attributes that {@code @AcceptsTypes} shares with it. */
final class ParameterReader {
  private final Findings findings;

  ParameterReader(Findings findings) {
    this.findings = findings;
  }

  record Arguments(List<Parameter> leading, List<Parameter> repeated) {}

  /** Reads {@code args} and {@code varargs}. Ties count positions through both. */
  Arguments argumentsOf(Mirror annotation) {
    List<Mirror> args = new ArrayList<>(annotation.annotations("args"));
    int leading = args.size();
    args.addAll(annotation.annotations("varargs"));
    List<Parameter> parameters = new ArrayList<>();
    for (int position = 0; position < args.size(); position++) {
      parameters.add(read(args, position));
    }
    return new Arguments(parameters.subList(0, leading), parameters.subList(leading, args.size()));
  }

  /** Reads an argument that lists its own types. */
  Parameter untied(Mirror arg) {
    Set<SqlType> tokens = arg.types("value");
    Set<SqlType> nested = arg.types("nested");
    if (nested.isEmpty()) {
      nested = tokens.stream().allMatch(SqlType::isContainer) ? TypeSet.CARRIED : tokens;
    }
    Set<SqlType> elements = arg.types("elements");
    Set<SqlType> keys = arg.types("keys");
    TypeSet types =
        new TypeSet(
            tokens,
            nested,
            elements.isEmpty() ? nested : elements,
            keys.isEmpty() ? nested : keys,
            arg.integer("maxPrecision", TypeSet.MAX_PRECISION));
    checkTypes(arg, types);
    return new Parameter(types, castTo(arg), shape(arg), null);
  }

  private Parameter read(List<Mirror> args, int position) {
    Mirror arg = args.get(position);
    List<Parameter.Tie> ties = ties(arg);
    if (ties.isEmpty()) {
      return untied(arg);
    }
    Parameter.Tie tie = ties.get(0);
    String attribute = tie.part().attribute();
    if (ties.size() > 1) {
      findings.add(arg.place(attribute), Message.SEVERAL_TIES);
    }
    if (tie.position() >= args.size() || args.get(tie.position()).types("value").isEmpty()) {
      findings.add(arg.place(attribute), Message.LOOSE_TIE, tie.position(), "lists no types");
      return new Parameter(TypeSet.of(SqlType.NULL), null, Shape.ANY, null);
    }
    if (arg.has("value")) {
      Parameter own = untied(arg);
      return new Parameter(own.types(), own.castTo(), own.shape(), tie);
    }
    Parameter other = new ParameterReader(new Findings()).untied(args.get(tie.position()));
    if (tie.part() == Parameter.Part.WHOLE) {
      SqlType castTo = arg.has("castTo") ? castTo(arg) : other.castTo();
      return new Parameter(other.types(), castTo, shape(arg), tie);
    }
    boolean isKey = tie.part() == Parameter.Part.KEY;
    SqlType container = isKey ? SqlType.MAP : SqlType.ARRAY;
    if (!other.types().tokens().equals(Set.of(container))) {
      String fault = "is not always of the type " + container.spelling();
      findings.add(arg.place(attribute), Message.LOOSE_TIE, tie.position(), fault);
    }
    TypeSet types = isKey ? other.types().key() : other.types().element();
    return new Parameter(types, castTo(arg), shape(arg), tie);
  }

  private static List<Parameter.Tie> ties(Mirror arg) {
    return Arrays.stream(Parameter.Part.values())
        .map(part -> new Parameter.Tie(part, arg.integer(part.attribute(), -1)))
        .filter(tie -> tie.position() >= 0)
        .toList();
  }

  private void checkTypes(Mirror arg, TypeSet types) {
    if (types.tokens().isEmpty()) {
      findings.add(arg.place(), Message.NO_TYPES);
      return;
    }
    Set<SqlType> all = EnumSet.copyOf(types.tokens());
    all.addAll(types.members());
    if (arg.has("maxPrecision")
        && (!all.contains(SqlType.DECIMAL)
            || types.maxPrecision() < 1
            || types.maxPrecision() > TypeSet.MAX_PRECISION)) {
      findings.add(arg.place("maxPrecision"), Message.IDLE_PRECISION);
    }
    for (String attribute : List.of("nested", "elements", "keys")) {
      if (arg.has(attribute) && !types.hasContainer()) {
        findings.add(arg.place(attribute), Message.IDLE_MEMBERS, attribute);
      }
    }
  }

  private @Nullable SqlType castTo(Mirror arg) {
    Set<SqlType> targets = arg.types("castTo");
    if (targets.size() > 1) {
      findings.add(arg.place("castTo"), Message.SEVERAL_CASTS);
    }
    return targets.stream().findFirst().orElse(null);
  }

  private Shape shape(Mirror arg) {
    if (!arg.flag("lambda")) {
      return arg.flag("constant") ? Shape.CONSTANT : Shape.ANY;
    }
    if (arg.flag("constant") || arg.has("castTo")) {
      findings.add(arg.place("lambda"), Message.LAMBDA_AS_VALUE);
    }
    return Shape.LAMBDA;
  }
}
