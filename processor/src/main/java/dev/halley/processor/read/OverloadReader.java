package dev.halley.processor.read;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.EvalMode;
import dev.halley.processor.model.KernelCall;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.Parameter;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Reads {@code @AcceptsTypes} and {@code @Calls}. */
final class OverloadReader {
  private static final int MAX_ARITY = 64;
  private static final Set<EvalMode> DEFAULT_MODES = Set.of(EvalMode.LEGACY);

  private final Findings findings;
  private final ParameterReader parameters;
  private final Mirror serde;

  OverloadReader(Mirror serde, Findings findings) {
    this.findings = findings;
    this.parameters = new ParameterReader(findings);
    this.serde = serde;
  }

  Set<EvalMode> serdeModes() {
    return serde.modes("modes").isEmpty() ? DEFAULT_MODES : serde.modes("modes");
  }

  /** The overload of a function that declares none. */
  Overload nullary() {
    return overload(serde, List.of(), List.of());
  }

  Overload function(Mirror accepts) {
    if (!accepts.types("value").isEmpty()) {
      forbid(accepts, "beside `value`", "args", "varargs");
      return uniform(accepts);
    }
    forbid(accepts, "without `value`", "nested", "maxPrecision", "castTo");
    if (accepts.integer("arity", 0) != 0) {
      forbid(accepts, "without `value`", "arity");
    }
    ParameterReader.Arguments arguments = parameters.argumentsOf(accepts);
    return overload(accepts, arguments.leading(), arguments.repeated());
  }

  /** The types of an operator's columns. */
  Overload columns(Mirror accepts) {
    forbid(accepts, "on an operator", "kernel");
    return keys(accepts);
  }

  /** The types of the expressions that an extractor names. */
  Overload keys(Mirror accepts) {
    forbid(accepts, "on columns or keys", "arity", "args", "varargs", "castTo", "result", "modes");
    return new Overload(
        List.of(parameters.untied(accepts)),
        List.of(),
        Set.of(),
        DEFAULT_MODES,
        accepts.string("kernel"),
        accepts.place("value"),
        accepts.place("kernel"));
  }

  KernelCall call(Mirror calls) {
    ParameterReader.Arguments arguments = parameters.argumentsOf(calls);
    return new KernelCall(
        calls.string("kernel"),
        arguments.leading(),
        arguments.repeated(),
        calls.typesInOrder("constants").stream()
            .map(types -> TypeSet.of(types, TypeSet.CARRIED, TypeSet.MAX_PRECISION))
            .map(Parameter::constant)
            .toList(),
        calls.place(),
        calls.place("kernel"));
  }

  /** Reads the short form, in which all arguments have the type of the first. */
  private Overload uniform(Mirror accepts) {
    Parameter first = parameters.untied(accepts);
    Parameter.Tie tie = new Parameter.Tie(Parameter.Part.WHOLE, 0);
    Parameter other = new Parameter(first.types(), first.castTo(), Shape.ANY, tie);
    int arity = accepts.integer("arity", 1);
    if (arity == AcceptsTypes.VARIADIC) {
      return overload(accepts, List.of(first), List.of(other));
    }
    List<Parameter> all = new ArrayList<>(List.of(first));
    if (arity < 1 || arity > MAX_ARITY) {
      findings.add(accepts.place("arity"), Message.BAD_ARITY, arity, MAX_ARITY);
    } else {
      all.addAll(Collections.nCopies(arity - 1, other));
    }
    return overload(accepts, all, List.of());
  }

  private Overload overload(Mirror accepts, List<Parameter> leading, List<Parameter> repeated) {
    Set<EvalMode> modes = accepts.modes("modes");
    if (!serdeModes().containsAll(modes)) {
      findings.add(accepts.place("modes"), Message.FOREIGN_MODE);
    }
    Mirror named = accepts.string("kernel").isEmpty() ? serde : accepts;
    Place place = accepts.place(accepts.has("value") ? "value" : "args");
    return new Overload(
        leading,
        repeated,
        accepts.types("result"),
        modes.isEmpty() ? serdeModes() : modes,
        named.string("kernel"),
        place,
        named.place("kernel"));
  }

  private void forbid(Mirror annotation, String where, String... attributes) {
    for (String attribute : attributes) {
      if (annotation.has(attribute)) {
        findings.add(annotation.place(attribute), Message.IDLE_ATTRIBUTE, attribute, where);
      }
    }
  }
}
