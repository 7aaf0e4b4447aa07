package dev.halley.serde;

import static java.util.Objects.requireNonNull;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.serde.declared.Overload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** The {@link Decision} on a function. */
public final class FunctionDecision extends Decision<Expr> {
  private final Expression node;
  private @Nullable OverloadMatch match;

  public FunctionDecision(FunctionSerde<?> serde, Expression node) {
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
   * The verdict on a node that nothing refused.
   *
   * @param inputs what the extractors named
   */
  public SupportLevel<Expr> accept(Function<Converted, Expr> convert, Input<?>... inputs) {
    List<Input<Expr>> arguments = requireNonNull(match).inputs();
    List<Input<?>> all = new ArrayList<>(arguments);
    all.addAll(List.of(inputs));
    return verdict(
        all,
        values -> {
          List<Expr> converted =
              values.stream().limit(arguments.size()).map(Expr.class::cast).toList();
          return Wire.typed(convert.apply(new Converted(converted, all, values)), node.dataType());
        });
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
      // The result follows from the arguments, so a word on it would only repeat theirs.
      return;
    }
    if (!closest.resultFits()) {
      refuse(resultReason(arguments).at("the result", node.dataType()));
    } else if (!closest.modeFits()) {
      refuse(reason(Reason.Code.CONDITION, "it does not run natively in " + mode + " mode"));
    }
  }

  private Reason resultReason(List<? extends Expression> arguments) {
    Optional<Reason> declared = explanation(Types.token(node.dataType()), "");
    if (arguments.size() != 1) {
      return declared.orElseGet(() -> reason(Reason.Code.TYPE, "no kernel gives that type"));
    }
    DataType from = arguments.get(0).dataType();
    return declared
        .or(() -> explanation(Types.token(from), ""))
        .orElseGet(
            () -> reason(Reason.Code.TYPE, "no kernel makes that from " + from.simpleString()));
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
