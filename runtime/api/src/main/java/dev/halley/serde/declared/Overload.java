package dev.halley.serde.declared;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import java.util.List;
import java.util.Set;

/**
 * One {@code @AcceptsTypes}.
 *
 * @param repeated a group that follows {@code parameters} any number of times
 * @param results the result types for which it holds; empty for any that the engine carries
 * @param kernel the kernel of a plain call, or empty
 * @param exactDecimals whether tied decimals must agree in precision and scale too
 */
public record Overload(
    List<Parameter> parameters,
    List<Parameter> repeated,
    Set<SqlType> results,
    Set<EvalMode> modes,
    String kernel,
    boolean exactDecimals) {

  public static Overload of(Parameter... parameters) {
    return new Overload(
        List.of(parameters), List.of(), Set.of(), Set.of(EvalMode.LEGACY), "", false);
  }

  public Overload repeating(Parameter... group) {
    return new Overload(parameters, List.of(group), results, modes, kernel, exactDecimals);
  }

  public Overload returning(SqlType... types) {
    return new Overload(parameters, repeated, Tokens.of(types), modes, kernel, exactDecimals);
  }

  public Overload in(EvalMode... only) {
    return new Overload(parameters, repeated, results, Tokens.of(only), kernel, exactDecimals);
  }

  public Overload calling(String name) {
    return new Overload(parameters, repeated, results, modes, name, exactDecimals);
  }

  public Overload withExactDecimals() {
    return new Overload(parameters, repeated, results, modes, kernel, true);
  }

  /** Whether a call may have this many arguments. */
  public boolean takes(int arguments) {
    int extra = arguments - parameters.size();
    return extra == 0 || (extra > 0 && !repeated.isEmpty() && extra % repeated.size() == 0);
  }

  /** The parameter that describes the argument at a position, counted from zero. */
  public Parameter parameter(int position) {
    return position < parameters.size()
        ? parameters.get(position)
        : repeated.get((position - parameters.size()) % repeated.size());
  }
}
