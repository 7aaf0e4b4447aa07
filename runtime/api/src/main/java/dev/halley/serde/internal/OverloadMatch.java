package dev.halley.serde.internal;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.serde.Expr;
import dev.halley.serde.declared.Overload;
import dev.halley.serde.declared.Parameter;
import dev.halley.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;

/**
 * How one call compares with one overload of its arity.
 *
 * @param misfits the arguments of a wrong type, by position
 * @param misshapen what is wrong with each argument that is the wrong kind of expression
 */
record OverloadMatch(
    Overload overload,
    List<? extends Expression> arguments,
    Map<Integer, Misfit> misfits,
    Map<Integer, String> misshapen,
    boolean resultFits,
    boolean modeFits) {

  static OverloadMatch of(
      Overload overload, List<? extends Expression> arguments, DataType result, EvalMode mode) {
    Map<Integer, Misfit> misfits = new TreeMap<>();
    Map<Integer, String> misshapen = new TreeMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      int position = i;
      Parameter parameter = overload.parameter(position);
      Expression argument = arguments.get(position);
      Misfit.of(parameter, argument.dataType())
          .or(() -> brokenTie(overload, arguments, position))
          .ifPresent(misfit -> misfits.put(position, misfit));
      wrongShape(parameter, argument).ifPresent(detail -> misshapen.put(position, detail));
    }
    boolean resultFits =
        Types.isCarried(result)
            && (overload.results().isEmpty() || overload.results().contains(Types.token(result)));
    return new OverloadMatch(
        overload, arguments, misfits, misshapen, resultFits, overload.modes().contains(mode));
  }

  /** Zero when the overload takes the call. A wrong type weighs more than all else together. */
  int distance() {
    return 8 * misfits.size()
        + (misshapen.isEmpty() ? 0 : 4)
        + (resultFits ? 0 : 2)
        + (modeFits ? 0 : 1);
  }

  /** The arguments, each under its declared cast. */
  List<Expr> widened(List<?> converted) {
    List<Expr> widened = new ArrayList<>();
    for (Expression argument : arguments) {
      SqlType from = Types.token(argument.dataType());
      SqlType to = overload.parameter(widened.size()).castTo();
      Expr value = (Expr) converted.get(widened.size());
      widened.add(to == null || to == from ? value : Casts.widen(value, from, to));
    }
    return widened;
  }

  private static Optional<String> wrongShape(Parameter parameter, Expression argument) {
    boolean isLambda = argument instanceof LambdaFunction;
    return Optional.ofNullable(
        switch (parameter.shape()) {
          case ANY -> isLambda ? "it must not be a lambda" : null;
          case CONSTANT -> argument instanceof Literal ? null : "it must be a constant";
          case LAMBDA -> isLambda ? null : "it must be a lambda";
        });
  }

  private static Optional<Misfit> brokenTie(
      Overload overload, List<? extends Expression> arguments, int position) {
    Parameter.Tie tie = overload.parameter(position).tie();
    if (tie == null || tie.position() >= arguments.size()) {
      return Optional.empty();
    }
    DataType type = arguments.get(position).dataType();
    DataType other = arguments.get(tie.position()).dataType();
    if (tie.part() != Parameter.Part.WHOLE) {
      List<DataType> members = Types.members(other);
      if (members.isEmpty()) {
        // The other argument is no container, and has a misfit of its own.
        return Optional.empty();
      }
      other = members.get(0);
    }
    if (areAlike(type, other, overload.exactDecimals())) {
      return Optional.empty();
    }
    String detail =
        "it must be " + other.simpleString() + " to go with argument " + (tie.position() + 1);
    return Optional.of(new Misfit(Types.token(type), detail));
  }

  /** Field names and nullability are not part of a type in the engine. */
  private static boolean areAlike(DataType left, DataType right, boolean exactDecimals) {
    SqlType token = Types.token(left);
    if (token != Types.token(right)) {
      return false;
    }
    if (token == SqlType.DECIMAL) {
      return !exactDecimals || left.equals(right);
    }
    List<DataType> lefts = Types.members(left);
    List<DataType> rights = Types.members(right);
    boolean alike = lefts.size() == rights.size();
    for (int i = 0; alike && i < lefts.size(); i++) {
      alike = areAlike(lefts.get(i), rights.get(i), exactDecimals);
    }
    return alike;
  }
}
