package dev.halley.serde.internal;

import dev.halley.annotations.SqlType;
import dev.halley.serde.Input;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Setting;
import dev.halley.serde.SupportLevel;
import dev.halley.serde.declared.Declarations;
import dev.halley.serde.declared.Overload;
import dev.halley.serde.declared.Restriction;
import dev.halley.types.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The working state of one generated {@code getSupportLevel}. Only generated code uses it. That
 * code lives in other people's jars too, which must be rebuilt when a public method here changes.
 *
 * @param <W> the wire form
 */
public abstract sealed class SupportCheck<W> permits FunctionCheck, OperatorCheck {
  /** An argument, column or key, under the name that a reason gives it. */
  record Operand(String label, DataType type) {}

  final Declarations declarations;
  private final Object node;
  private final Setting<Boolean> allowIncompatible;
  private final List<Operand> operands = new ArrayList<>();
  private final Set<Reason> refusals = new LinkedHashSet<>();
  private final Set<Reason> differences = new LinkedHashSet<>();

  SupportCheck(NodeSerde<?, W> serde, Object node, Setting<Boolean> allowIncompatible) {
    this.declarations = serde.declarations();
    this.node = node;
    this.allowIncompatible = allowIncompatible.forClass(serde.getClassName());
  }

  /** Records the reasons declared on a predicate, if it holds. */
  public final void test(String predicate, boolean holds) {
    if (holds) {
      restrictionsOn(predicate).forEach(restriction -> apply(restriction, operands));
    }
  }

  /** Refuses the node if an extractor found nothing. */
  public final <V> Optional<V> require(String extractor, Optional<V> value) {
    if (value.isEmpty()) {
      restrictionsOn(extractor).stream()
          .filter(restriction -> restriction.refuses() && restriction.types().isEmpty())
          .forEach(restriction -> apply(restriction, List.of()));
    }
    return value;
  }

  /** Checks the types of the expressions that an extractor names. */
  public final void checkKeys(String extractor, Input<?> input) {
    List<Operand> keys = new ArrayList<>();
    for (Input.Slot slot : input.slots()) {
      keys.add(new Operand("key " + (keys.size() + 1), slot.expression().dataType()));
    }
    checkEach(keys, declarations.keys().getOrDefault(extractor, List.of()), extractor);
  }

  public final boolean isRefused() {
    return !refusals.isEmpty();
  }

  /** The level of a node that was refused, or whose serde has no native route. */
  public final SupportLevel<W> unsupported() {
    if (declarations.overloads().isEmpty()) {
      restrictionsOn("").forEach(restriction -> apply(restriction, operands));
    }
    if (refusals.isEmpty()) {
      refuse(reason(Reason.Code.CONDITION, "Halley has no native version of it"));
    }
    return new SupportLevel.Unsupported<>(List.copyOf(refusals));
  }

  /** The level of a node that nothing refused. */
  final SupportLevel<W> level(List<Input<?>> inputs, Function<List<?>, W> convert) {
    noteDifferences("", operands);
    return SupportLevel.allowing(List.copyOf(differences), inputs, convert);
  }

  final void addOperand(Operand operand) {
    operands.add(operand);
  }

  /** Refuses each operand that fits none of the one-parameter overloads. */
  final void checkEach(List<Operand> each, List<Overload> accepted, String method) {
    for (Operand operand : each) {
      List<Misfit> misfits =
          accepted.stream()
              .flatMap(overload -> Misfit.of(overload.parameter(0), operand.type()).stream())
              .toList();
      if (misfits.size() == accepted.size()) {
        refuse(typeReason(operand, misfits.get(0), method));
      }
      addOperand(operand);
    }
    if (!method.isEmpty()) {
      noteDifferences(method, each);
    }
  }

  /** Explains a type in the author's words, where there are some for it. */
  final Reason typeReason(Operand operand, Misfit misfit, String method) {
    Reason reason =
        explanation(misfit.token(), method)
            .or(() -> explanation(misfit.token(), ""))
            .or(() -> explanation(Types.token(operand.type()), ""))
            .orElseGet(() -> reason(Reason.Code.TYPE, misfit.detail()));
    return reason.at(operand.label(), operand.type());
  }

  final Optional<Reason> explanation(SqlType token, String method) {
    return restrictionsOn(method).stream()
        .filter(restriction -> restriction.refuses() && restriction.types().contains(token))
        .findFirst()
        .map(found -> reason(Reason.Code.TYPE, found.reason()).remediedBy(remedy(found)));
  }

  final Reason reason(Reason.Code code, String detail) {
    return Reason.of(code, node, detail);
  }

  final void refuse(Reason reason) {
    refusals.add(reason);
  }

  private void noteDifferences(String method, List<Operand> among) {
    restrictionsOn(method).stream()
        .filter(restriction -> !restriction.refuses())
        .forEach(restriction -> apply(restriction, among));
  }

  private void apply(Restriction restriction, List<Operand> among) {
    Set<Reason> reasons = restriction.refuses() ? refusals : differences;
    Reason.Code code = restriction.refuses() ? Reason.Code.CONDITION : Reason.Code.INCOMPATIBLE;
    Reason reason = reason(code, restriction.reason()).remediedBy(remedy(restriction));
    if (restriction.types().isEmpty()) {
      reasons.add(reason);
      return;
    }
    for (Operand operand : among) {
      if (mentions(operand.type(), restriction.types())) {
        reasons.add(reason.at(operand.label(), operand.type()));
      }
    }
  }

  private @Nullable Remedy remedy(Restriction restriction) {
    String advice = restriction.advice();
    if (!restriction.refuses()) {
      String key = allowIncompatible.key();
      return advice.isEmpty()
          ? new Remedy.Set(key, "true", restriction.reason())
          : new Remedy.Advice(advice + ", or accept the difference with " + key + "=true");
    }
    String[] setting = restriction.remedy().split("=", 2);
    if (setting.length == 2) {
      boolean isLegacy = setting[0].startsWith("spark.sql.legacy.");
      return new Remedy.Set(setting[0], setting[1], isLegacy ? "results may change" : "");
    }
    return advice.isEmpty() ? null : new Remedy.Advice(advice);
  }

  private List<Restriction> restrictionsOn(String method) {
    return declarations.restrictions().stream()
        .filter(restriction -> restriction.method().equals(method))
        .toList();
  }

  private static boolean mentions(DataType type, Set<SqlType> tokens) {
    return tokens.contains(Types.token(type))
        || Types.members(type).stream().anyMatch(member -> mentions(member, tokens));
  }
}
