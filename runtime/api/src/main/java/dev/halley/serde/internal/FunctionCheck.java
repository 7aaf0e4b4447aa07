package dev.halley.serde.internal;

import static java.util.Objects.requireNonNull;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Settings;
import dev.halley.serde.SupportLevel;
import dev.halley.serde.declared.Overload;
import dev.halley.types.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** The {@link SupportCheck} on a function. */
public final class FunctionCheck extends SupportCheck<Expr> {
  private final Expression node;
  private @Nullable OverloadMatch match;

  public FunctionCheck(FunctionSerde<?> serde, Expression node) {
    super(serde, node, Settings.EXPRESSION_INCOMPATIBLE);
    this.node = node;
  }

  /** Finds the overload for a node whose arguments are its children. */
  public void checkChildren(EvalMode mode) {
    checkArguments(asJava(node.children()), mode);
  }

  /** Finds the first overload that takes the arguments, or explains what the closest one lacks. */
  public void checkArguments(List<? extends Expression> arguments, EvalMode mode) {
    for (int i = 0; i < arguments.size(); i++) {
      addOperand(argument(arguments, i));
    }
    Optional<OverloadMatch> closest =
        declarations.overloads().stream()
            .filter(overload -> overload.takes(arguments.size()))
            .map(overload -> OverloadMatch.of(overload, arguments, node.dataType(), mode))
            .min(Comparator.comparingInt(OverloadMatch::distance));
    if (closest.isPresent()) {
      match = closest.get();
      explain(match, mode);
    } else if (!declarations.overloads().isEmpty()) {
      String count = arguments.size() + (arguments.size() == 1 ? " argument" : " arguments");
      refuse(reason(Reason.Code.CONDITION, "its form with " + count + " does not run natively"));
    }
  }

  /** The kernel of the overload that matched. */
  public String kernel() {
    return requireNonNull(match).overload().kernel();
  }

  /**
   * The level of a node that nothing refused.
   *
   * @param inputs what the extractors named
   */
  public SupportLevel<Expr> accept(Function<Converted, Expr> convert, Input<?>... inputs) {
    OverloadMatch found = requireNonNull(match);
    List<Input<?>> all = new ArrayList<>();
    found.arguments().forEach(argument -> all.add(Inputs.expression(argument)));
    all.addAll(List.of(inputs));
    return level(
        all,
        values -> {
          Expr value = convert.apply(new Converted(found.widened(values), all, values));
          return Wire.typed(withInputsForSpark(value, found.arguments(), values), node.dataType());
        });
  }

  /**
   * Tells a kernel that may decline rows where its call has the values that Spark's code then
   * needs. If it lacks one, the engine refuses the call while the plan is being decided.
   */
  private Expr withInputsForSpark(Expr call, List<? extends Expression> arguments, List<?> values) {
    if (!Kernels.DECLINING.contains(call.node().getCall().getKernel()) || values.contains(call)) {
      return call;
    }
    List<Integer> inputs = new ArrayList<>();
    for (Expression child : asJava(node.children())) {
      if (!(child instanceof Literal)) {
        int argument = arguments.indexOf(child);
        inputs.add(argument < 0 ? -1 : call.children().indexOf((Expr) values.get(argument)));
      }
    }
    return inputs.contains(-1) ? call : Wire.withRemainder(call, inputs);
  }

  private void explain(OverloadMatch closest, EvalMode mode) {
    List<? extends Expression> arguments = closest.arguments();
    closest
        .misfits()
        .forEach(
            (position, misfit) -> {
              Reason reason = typeReason(argument(arguments, position), misfit, "");
              refuse(reason.remedy() == null ? reason.remediedBy(cast(closest, position)) : reason);
            });
    closest
        .misshapen()
        .forEach(
            (position, detail) -> {
              Operand argument = argument(arguments, position);
              refuse(reason(Reason.Code.CONDITION, detail).at(argument.label(), argument.type()));
            });
    if (!closest.misfits().isEmpty()) {
      // The result's type follows from the arguments, so a reason about it would add nothing.
      return;
    }
    if (!closest.resultFits()) {
      refuse(resultReason(arguments).at("the result", node.dataType()));
    } else if (!closest.modeFits()) {
      refuse(reason(Reason.Code.CONDITION, "it does not run natively " + inWords(mode)));
    }
  }

  private static String inWords(EvalMode mode) {
    return switch (mode) {
      case LEGACY -> "outside ANSI mode";
      case ANSI -> "in ANSI mode";
      case TRY -> "as a try_ function";
    };
  }

  private Reason resultReason(List<? extends Expression> arguments) {
    Optional<Reason> declared = explanation(Types.token(node.dataType()), "");
    if (arguments.size() != 1) {
      return declared.orElseGet(
          () -> reason(Reason.Code.TYPE, "Halley cannot compute that type here"));
    }
    DataType from = arguments.get(0).dataType();
    return declared
        .or(() -> explanation(Types.token(from), ""))
        .orElseGet(
            () ->
                reason(Reason.Code.TYPE, "Halley cannot compute that from " + from.simpleString()));
  }

  /** A cast that a user could write, to a type that some overload takes at that position. */
  private @Nullable Remedy cast(OverloadMatch closest, int position) {
    SqlType found = Types.token(closest.arguments().get(position).dataType());
    for (SqlType target : Casts.suggestedFor(found)) {
      for (Overload overload : declarations.overloads()) {
        if (overload.takes(closest.arguments().size())
            && overload.results().isEmpty()
            && overload.parameter(position).types().contains(target)) {
          return new Remedy.Cast(Casts.type(target, found).simpleString());
        }
      }
    }
    return null;
  }

  private static Operand argument(List<? extends Expression> arguments, int position) {
    return new Operand("argument " + (position + 1), arguments.get(position).dataType());
  }
}
