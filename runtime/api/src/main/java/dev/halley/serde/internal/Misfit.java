package dev.halley.serde.internal;

import dev.halley.annotations.SqlType;
import dev.halley.serde.declared.Parameter;
import dev.halley.types.Types;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/**
 * The part of a type that a parameter does not take.
 *
 * @param detail the reason to give when the serde has none for the token
 */
record Misfit(SqlType token, String detail) {
  static Optional<Misfit> of(Parameter parameter, DataType type) {
    return find(parameter, type, parameter.types(), parameter.nested(), 0);
  }

  private static Optional<Misfit> find(
      Parameter parameter, DataType type, Set<SqlType> allowed, Set<SqlType> nested, int depth) {
    SqlType token = Types.token(type);
    if (depth > Types.MAX_NESTING) {
      return misfit(token, "it nests more than " + Types.MAX_NESTING + " levels deep");
    }
    if (!allowed.contains(token)) {
      String what = depth == 0 ? "that type" : "the " + type.simpleString() + " inside it";
      return misfit(token, what + " has no native support here");
    }
    if (type instanceof DecimalType decimal && decimal.precision() > parameter.maxPrecision()) {
      return misfit(
          token, "only decimals of up to " + parameter.maxPrecision() + " digits run natively");
    }
    List<DataType> members = Types.members(type);
    for (int i = 0; i < members.size(); i++) {
      Set<SqlType> member = depth == 0 && token != SqlType.STRUCT ? parameter.elements() : nested;
      Optional<Misfit> misfit =
          depth == 0 && token == SqlType.MAP && i == 0
              ? find(parameter, members.get(i), parameter.keys(), parameter.keys(), 1)
              : find(parameter, members.get(i), member, nested, depth + 1);
      if (misfit.isPresent()) {
        return misfit;
      }
    }
    return Optional.empty();
  }

  private static Optional<Misfit> misfit(SqlType token, String detail) {
    return Optional.of(new Misfit(token, detail));
  }
}
