package dev.halley.processor.check;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.Parameter;
import dev.halley.processor.model.Restriction;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Questions about a serde's overloads, taken together. */
record Acceptance(SerdeModel serde) {
  /** The tokens that run natively in some place. */
  Set<SqlType> somewhere() {
    Set<SqlType> tokens = EnumSet.noneOf(SqlType.class);
    for (Overload overload : overloads()) {
      for (Parameter parameter : overload.declared()) {
        tokens.addAll(parameter.types().tokens());
        tokens.addAll(parameter.types().members());
      }
    }
    return tokens;
  }

  /** Whether no call can be refused over this token. */
  boolean always(SqlType token) {
    return serde.isNative()
        && alwaysIn(serde.overloads(), token)
        && serde.methods().stream()
            .map(NodeMethod::keys)
            .allMatch(keys -> keys.isEmpty() || alwaysIn(keys, token));
  }

  /** The tokens for which the serde gives a reason of its own. */
  Set<SqlType> explained() {
    Set<SqlType> tokens = EnumSet.noneOf(SqlType.class);
    serde.restrictions().stream()
        .filter(Restriction::refuses)
        .forEach(restriction -> tokens.addAll(restriction.types()));
    return tokens;
  }

  /** The overloads of the serde, and those of its keys. */
  List<Overload> overloads() {
    List<Overload> all = new ArrayList<>(serde.overloads());
    serde.methods().forEach(method -> all.addAll(method.keys()));
    return all;
  }

  /** Some overload of each arity must take the token everywhere, inside containers too. */
  private static boolean alwaysIn(List<Overload> overloads, SqlType token) {
    return overloads.stream()
        .allMatch(
            one ->
                overloads.stream()
                    .filter(other -> other.declared().size() == one.declared().size())
                    .filter(other -> other.modes().containsAll(one.modes()))
                    .anyMatch(other -> takesEverywhere(other, token)));
  }

  private static boolean takesEverywhere(Overload overload, SqlType token) {
    return overload.results().isEmpty()
        && !overload.declared().isEmpty()
        && overload.declared().stream().allMatch(parameter -> takesWholly(parameter, token));
  }

  private static boolean takesWholly(Parameter parameter, SqlType token) {
    TypeSet types = parameter.types();
    return parameter.shape() == Shape.ANY
        && types.tokens().contains(token)
        && (token != SqlType.DECIMAL || types.maxPrecision() == TypeSet.MAX_PRECISION)
        && (!types.hasContainer() || types.elements().contains(token))
        && (!token.isContainer() || types.elements().containsAll(TypeSet.CARRIED));
  }
}
